// The list of steps. Those that changed nothing fold away, and optional ones have a switch.

import { button, create } from "../dom";
import type { PassRun } from "../protocol";
import { counted } from "../wording";
import { changesOf, duration, growth, signed, type Trace } from "./trace";

export interface PipelineListener {
  chose(step: string): void;
  switched(step: string, isOn: boolean): void;
}

const arrows: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export class PipelineView {
  readonly element = create("ol", { className: "pipeline", ariaLabel: "Passes" });
  /** The no-op steps that the visitor has unfolded. */
  private readonly unfolded = new Set<string>();
  private current = "";

  constructor(private readonly listener: PipelineListener) {
    this.element.onkeydown = (event) => this.move(event);
  }

  show(trace: Trace, current: PassRun | undefined, library: boolean): void {
    const focused = this.element.querySelector<HTMLElement>(":focus")?.dataset.key;
    const isIdle = (run: PassRun) =>
      run !== current && !run.skipped && !run.remarks && changesOf(run, library).length === 0;
    const items: HTMLElement[] = [];
    let idle: PassRun[] = [];
    for (const run of [...trace.runs, undefined]) {
      if (run && isIdle(run) && !this.unfolded.has(run.step)) {
        idle.push(run);
        continue;
      }
      if (idle.length > 0)
        items.push(this.foldedItem(idle, () => this.show(trace, current, library)));
      if (run) items.push(this.item(trace, run, run === current, library));
      idle = [];
    }
    this.element.replaceChildren(...items);
    const keyed = [...this.element.querySelectorAll<HTMLElement>("[data-key]")];
    keyed.find(({ dataset }) => dataset.key === focused)?.focus({ preventScroll: true });
    if (current && current.step !== this.current) this.bringIntoSight();
    this.current = current?.step ?? "";
  }

  private bringIntoSight(): void {
    const { offsetTop = 0, offsetHeight = 0 } =
      this.element.querySelector("[aria-current]")?.parentElement ?? {};
    const least = offsetTop + offsetHeight - this.element.clientHeight;
    this.element.scrollTop = Math.min(Math.max(this.element.scrollTop, least), offsetTop);
  }

  private foldedItem(runs: PassRun[], redraw: () => void): HTMLElement {
    const unfold = button(`${counted(runs.length, "pass", "passes")} changed nothing`, () => {
      for (const { step } of runs) this.unfolded.add(step);
      redraw();
    });
    unfold.title = runs.map(({ name }) => name).join(", ");
    unfold.dataset.key = runs[0]?.step; // the focus goes on to the first of them
    return create("li", { className: "folded" }, unfold);
  }

  private item(trace: Trace, run: PassRun, isCurrent: boolean, library: boolean): HTMLElement {
    const changes = changesOf(run, library);
    const part = (className: string, text: string) => create("span", { className }, text);
    const size = part(
      "growth",
      run.skipped ? "off" : changes.length > 0 ? signed(growth(changes)) : "",
    );
    size.title = "The change in the number of instructions";
    const remarks = run.remarks
      ? [part("count", `${counted(run.remarks.length, "remark")}. `)]
      : [];
    const open = create(
      "button",
      {
        type: "button",
        className: "pass",
        title: run.summary,
        onclick: () => this.listener.chose(run.step),
      },
      part("name", trace.title(run)),
      part("time", run.skipped ? "" : duration(run)),
      size,
      create("span", { className: "summary" }, ...remarks, run.summary),
    );
    open.dataset.key = run.step;
    if (isCurrent) open.ariaCurrent = "step";
    const item = create("li", { className: changes.length > 0 ? "" : "idle" }, open);
    if (run.optional) {
      const label = `Run ${trace.title(run)}`;
      const box = create("input", {
        type: "checkbox",
        checked: !run.skipped,
        ariaLabel: label,
        title: label,
      });
      box.onchange = () => this.listener.switched(run.step, box.checked);
      box.dataset.key = `switch ${run.step}`;
      item.prepend(box);
    }
    return item;
  }

  private move(event: KeyboardEvent): void {
    const passes = [...this.element.querySelectorAll<HTMLElement>(".pass")];
    const at = passes.indexOf(event.target as HTMLElement);
    const next = passes[at + (arrows[event.key] ?? passes.length)];
    if (at < 0 || !next) return;
    event.preventDefault();
    next.focus();
    next.click();
  }
}
