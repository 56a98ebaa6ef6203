// Shows one step: what it is for, what it has to say, and the IR before and after.

import type { CompilerClient } from "../compiler/client";
import { button, create } from "../dom";
import type { Change, PassRun, Request, SymbolDiff } from "../protocol";
import { capitalize, counted } from "../wording";
import { DiffView } from "./diff";
import { GraphView } from "./graph";
import { Inquiry } from "./inquiry";
import { type Surroundings, sides, sourceLink, type Viewpoint } from "./state";
import { changesOf, growth, lowerStep, signed, type Trace } from "./trace";

/** About how many instructions are fetched at once, unless one function has more. */
const instructionBudget = 3000;
const maxRemarks = 100;
/** How many snapshots are kept. */
const maxKnown = 50;

export class StepView {
  private readonly heading = create("p", { className: "heading" });
  private readonly remarks = create("ul", { className: "remarks", ariaLabel: "Remarks" });
  private readonly symbols = create("select", { ariaLabel: "Function" });
  private readonly sideButtons = sides.map((side) =>
    button(capitalize(side), () => this.onChange({ side })),
  );
  private readonly graphButton = button("Graph", () =>
    this.onChange({ graph: this.graph.element.hidden === true }),
  );
  readonly tools = create(
    "div",
    { className: "tools" },
    this.symbols,
    create("div", { className: "choices", role: "group", ariaLabel: "Side" }, ...this.sideButtons),
    this.graphButton,
  );
  private readonly note = create("p", { className: "note", role: "status" });
  private readonly diff: DiffView;
  private readonly graph: GraphView;
  readonly element = create(
    "div",
    { className: "step" },
    this.heading,
    this.remarks,
    this.tools,
    this.note,
  );

  private readonly inquiry: Inquiry;
  /** The snapshots fetched so far, by their looks. Each serves every side. */
  private known: { question?: Request; snapshots: Map<string, SymbolDiff[]> } = {
    snapshots: new Map(),
  };
  private shown = "";

  constructor(
    compiler: CompilerClient,
    private readonly around: Surroundings,
    private readonly onChange: (change: Partial<Viewpoint>) => void,
  ) {
    this.inquiry = new Inquiry(compiler, this.element);
    [this.diff, this.graph] = [new DiffView(around), new GraphView(around)];
    this.element.append(this.diff.element, this.graph.element);
    this.symbols.onchange = () => onChange({ symbol: this.symbols.value });
  }

  show(question: Request, trace: Trace, run: PassRun, wanted: Viewpoint): void {
    const present = trace.symbolsAt(run, wanted.library);
    const changes = changesOf(run, wanted.library);
    const chosen = present.filter(({ symbol }) => symbol === wanted.symbol);
    // Nothing comes before the first step, and so all of it would be green.
    const view = { ...wanted, side: run.step === lowerStep ? "after" : wanted.side } as const;
    const candidates = chosen.length > 0 ? chosen : changes.length > 0 ? changes : present;
    const symbols = (view.graph ? largest(candidates) : withinBudget(candidates)).map(
      ({ symbol }) => symbol,
    );

    this.heading.replaceChildren(create("strong", {}, trace.title(run)), ` ${run.summary}`);
    this.showRemarks(run);
    this.showTools(
      view,
      present,
      changes.length,
      view.graph || chosen.length > 0 ? symbols[0] : "",
    );
    for (const side of this.sideButtons.slice(0, 2)) side.disabled = run.step === lowerStep;
    this.note.textContent = noteOn(run, view, candidates, changes, symbols.length);
    this.fetch(question, run.step, symbols, view);
  }

  private fetch(question: Request, step: string, symbols: string[], view: Viewpoint): void {
    const look = { steps: [step], symbols, graphs: view.graph, stop: true };
    const key = JSON.stringify(look);
    if (question !== this.known.question) this.known = { question, snapshots: new Map() };
    const { snapshots } = this.known;
    const known = symbols.length === 0 ? [] : snapshots.get(key);
    if (known) {
      this.inquiry.cancel();
      this.draw(known, step, view);
      return;
    }
    this.inquiry.getAnswer({ ...question, look }, ({ snapshots: [snapshot] = [], fault }) => {
      const definitions = snapshot?.definitions ?? [];
      if (snapshots.size === maxKnown) snapshots.clear();
      if (fault)
        this.note.textContent = `The compiler failed, which is a bug in Lanewise: ${fault.split("\n")[0]}`;
      else snapshots.set(key, definitions);
      this.draw(definitions, step, view);
    });
  }

  private draw(definitions: SymbolDiff[], step: string, { graph, side, symbol }: Viewpoint): void {
    [this.diff.element.hidden, this.graph.element.hidden] = [graph, !graph];
    const shown = JSON.stringify([step, side, symbol]);
    if (graph) void this.graph.show(definitions[0], side);
    else this.diff.show(definitions, side, shown === this.shown);
    this.shown = shown;
  }

  private showRemarks({ remarks = [] }: PassRun): void {
    const items = remarks.slice(0, maxRemarks).map(({ message, ...at }) => {
      return create("li", {}, ...sourceLink(this.around, at), create("span", {}, message));
    });
    if (remarks.length > maxRemarks)
      items.push(create("li", {}, `and ${remarks.length - maxRemarks} more`));
    this.remarks.replaceChildren(...items);
    this.remarks.hidden = items.length === 0;
  }

  private showTools(view: Viewpoint, present: Change[], changed: number, chosen = ""): void {
    const option = ({ symbol }: Change, suffix = "") => new Option(`@${symbol}${suffix}`, symbol);
    const group = (label: string, options: HTMLOptionElement[]) =>
      options.length > 0 ? [create("optgroup", { label }, ...options)] : [];
    this.symbols.replaceChildren(
      ...(view.graph
        ? []
        : [new Option(changed > 0 ? `All that changed (${changed})` : "Everything", "")]),
      ...group(
        "Changed",
        present.slice(0, changed).map((change) => option(change, `  (${fate(change)})`)),
      ),
      ...group(
        "Unchanged",
        present.slice(changed).map((change) => option(change)),
      ),
    );
    this.symbols.value = chosen;
    for (const [n, side] of this.sideButtons.entries())
      side.ariaPressed = String(sides[n] === view.side);
    this.graphButton.ariaPressed = String(view.graph);
  }
}

function fate(change: Change): string {
  return change.before < 0 ? "new" : change.after < 0 ? "removed" : signed(growth([change]));
}

function largest(changes: Change[]): Change[] {
  return [...changes].sort((a, b) => b.after - a.after || b.before - a.before).slice(0, 1);
}

function withinBudget(changes: Change[]): Change[] {
  let spent = 0;
  return changes.filter(({ before, after }, n) => {
    spent += Math.max(before, after, 1);
    return n === 0 || spent <= instructionBudget;
  });
}

function noteOn(
  run: PassRun,
  view: Viewpoint,
  candidates: Change[],
  changes: Change[],
  shown: number,
): string {
  if (run.skipped) return "This pass is switched off.";
  if (candidates.length === 0) return "None of your code is in the IR here.";
  if (changes.length === 0) {
    return run.changes
      ? "This pass changed only the library's functions."
      : "This pass changed nothing.";
  }
  if (!changes.includes(candidates[0] as Change))
    return `This pass did not change @${view.symbol}.`;
  if (view.graph || shown === candidates.length) return "";
  return `These are the first ${shown} of ${counted(candidates.length, "function")}. The menu has the others.`;
}
