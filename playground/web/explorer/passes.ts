// The playground's Passes tab: the pipeline beside one of its steps.

import type { CompilerClient } from "../compiler/client";
import { button, create } from "../dom";
import type { Edit, Kind, PassRun, Result } from "../protocol";
import { failureOf, type Request } from "../protocol";
import { counted, exact } from "../wording";
import { EditView } from "./editing";
import { Inquiry } from "./inquiry";
import { PipelineView } from "./pipeline";
import { textAfter } from "./rows";
import { type Exploration, readViewpoint, type Surroundings, type Viewpoint } from "./state";
import { StepView } from "./step";
import { changesOf, editStep, growth, Trace } from "./trace";

/** An output that has a pipeline of its own. */
export interface Target {
  kind: string;
  title: string;
  /** The one entry point to compile, if it takes no more. */
  entry?: string;
}

export class PassesView {
  private readonly pipeline = new PipelineView({
    chose: (step) => this.look({ step }),
    switched: (step, isOn) => this.switchStep(step, isOn),
  });
  private readonly step: StepView;
  private readonly editing = new EditView(
    (edit) => this.applyEdit(edit),
    () => this.cancelEdit(),
  );
  private readonly editButton = button("Edit", () => this.startEditing(), {
    title: "Change the IR after this step, and run on from there",
  });
  private readonly targets = create("select", { ariaLabel: "Target" });
  private readonly library = create("input", { type: "checkbox" });
  private readonly totals = create("span", { className: "totals" });
  private readonly failure = create("p", { className: "note failure", role: "status" });
  readonly element = create("div", { className: "explorer passes" });

  private readonly tracing: Inquiry;
  private readonly fetchingText: Inquiry;
  private request?: Request;
  private offered: Target[] = [];
  private question?: Request;
  private trace = new Trace();
  private exploration: Exploration = {};
  private view = readViewpoint({});
  /** Set from the moment that an edit is handed in until it has compiled. */
  private tryingEdit = false;
  /** What the text in the editor was made from. It outlasts a look at another step. */
  private draft?: { origin: string; earlier?: Edit };

  /** `onChange` tells Go, which responds with `show` if the program has to be compiled again. */
  constructor(
    compiler: CompilerClient,
    around: Surroundings,
    private readonly onChange: (exploration: Exploration) => void,
  ) {
    this.tracing = new Inquiry(compiler, this.element);
    this.fetchingText = new Inquiry(compiler, this.editButton);
    this.step = new StepView(compiler, around, (change) => this.look(change));
    this.step.tools.append(this.editButton);
    this.library.onchange = () => this.look({ library: this.library.checked });
    this.targets.onchange = () => this.look({ target: this.targets.value });
    const library = create("label", {}, this.library, "Library functions");
    this.element.append(
      create("div", { className: "tools overview" }, this.targets, this.totals, library),
      this.failure,
      create(
        "div",
        { className: "columns" },
        this.pipeline.element,
        this.step.element,
        this.editing.element,
      ),
    );
  }

  show(request: Request, exploration: Exploration, targets: Target[]): void {
    this.request = request;
    this.exploration = exploration;
    this.view = readViewpoint(exploration.view);
    this.offered = targets;
    this.targets.replaceChildren(...targets.map(({ kind, title }) => new Option(title, kind)));
    Object.assign(this.targets, { value: this.target()?.kind, hidden: targets.length < 2 });
    this.retrace();
  }

  clear(): void {
    [this.request, this.question, this.trace] = [undefined, undefined, new Trace()];
    this.tracing.cancel();
    this.draw();
  }

  private target(): Target | undefined {
    return this.offered.find(({ kind }) => kind === this.view.target) ?? this.offered[0];
  }

  private retrace(): void {
    if (!this.request) return;
    const { skip, edit } = this.exploration;
    const { kind = "wasm", entry = this.request.entry } = this.target() ?? {};
    const noPlan = kind !== "wasm"; // as in the shading languages' own tabs
    const question: Request = {
      ...this.request,
      emit: [kind as Kind],
      entry,
      noPlan,
      keepUnused: true,
      skip,
      edit,
    };
    if (JSON.stringify(question) === JSON.stringify(this.question) && !this.tryingEdit) {
      this.tracing.cancel();
      this.draw();
    } else {
      this.tracing.getAnswer({ ...question, trace: true, look: { stop: true } }, (answer) =>
        this.receive(question, answer),
      );
    }
  }

  private receive(question: Request, answer: Result): void {
    const error = failureOf(answer);
    this.failure.textContent =
      error && answer.frontEnd && !this.tryingEdit ? `The passes stop early: ${error}` : "";
    // While the source does not parse, the last trace stays, as the last image does.
    if (answer.frontEnd) [this.question, this.trace] = [question, new Trace(answer)];
    if (this.tryingEdit && answer.ok) {
      this.draft = undefined;
      this.look({ step: editStep, symbol: "", side: "diff", graph: false });
    } else if (this.tryingEdit) {
      this.editing.mark(answer.diagnostics);
    } else if (answer.frontEnd) {
      this.setEditing(false); // its text is out of date
    }
    this.tryingEdit = false;
    this.draw();
  }

  private current(): PassRun | undefined {
    return this.trace.find(this.view.step, this.view.symbol) ?? this.trace.runs[0];
  }

  private draw(): void {
    const [{ trace, view, question }, run] = [this, this.current()];
    this.element.classList.toggle("empty", !run);
    this.library.checked = view.library;
    this.pipeline.show(trace, run, view.library);
    if (!run || !question) return;
    const [first = 0, ...others] = trace.runs.map((run) => growth(changesOf(run, view.library)));
    const last = others.reduce((sum, n) => sum + n, first);
    const time = trace.runs.reduce((sum, { microseconds }) => sum + microseconds, 0) / 1000;
    this.totals.textContent = `${counted(others.length, "pass", "passes")}, ${exact(first)} → ${counted(last, "instruction")}, ${time.toFixed(0)} ms`;
    this.step.show(question, trace, run, view);
  }

  private look(change: Partial<Viewpoint>): void {
    this.view = { ...this.view, ...change };
    this.setEditing(false);
    this.change({ view: this.view });
    if (change.target) this.retrace();
    else this.draw();
  }

  private change(change: Exploration): void {
    this.exploration = { ...this.exploration, ...change };
    this.onChange(this.exploration);
  }

  private switchStep(step: string, isOn: boolean): void {
    const others = (this.exploration.skip ?? []).filter(
      (skipped) => skipped !== step && !step.startsWith(`${skipped}#`),
    );
    this.element.ariaBusy = "true";
    this.change({ skip: isOn ? others : [...others, step] });
  }

  private startEditing(): void {
    const [run, { edit }, { question }] = [this.current(), this.exploration, this];
    if (!run || !question) return;
    const origin = JSON.stringify([{ ...question, edit: undefined }, run.step]);
    const open = (opened: Edit) => {
      this.draft = { origin, earlier: edit };
      this.setEditing(true);
      this.editing.open(
        opened,
        this.trace.title(this.trace.find(opened.after) ?? run),
        this.view.symbol,
      );
    };
    if (this.draft?.origin === origin) {
      this.setEditing(true);
    } else if (edit && (run.step === editStep || run.step === edit.after)) {
      open(edit);
    } else {
      const look = { steps: [run.step], library: true, stop: true };
      this.fetchingText.getAnswer({ ...question, look }, ({ snapshots: [snapshot] = [] }) => {
        if (snapshot) open({ after: run.step, text: textAfter(snapshot) });
      });
    }
  }

  /** An edit that was tried and rejected is taken back too. */
  private cancelEdit(): void {
    this.change({ edit: this.draft?.earlier });
    this.draft = undefined;
    this.setEditing(false);
  }

  private applyEdit(edit: Edit): void {
    const isNew = JSON.stringify(edit) !== JSON.stringify(this.exploration.edit);
    this.tryingEdit = true;
    this.element.ariaBusy = "true";
    if (isNew) this.change({ edit });
    else this.retrace();
  }

  private setEditing(isEditing: boolean): void {
    const hadFocus = this.editing.element.matches(":focus-within");
    this.fetchingText.cancel();
    [this.step.element.hidden, this.editing.element.hidden] = [isEditing, !isEditing];
    if (hadFocus && !isEditing) this.editButton.focus();
  }
}
