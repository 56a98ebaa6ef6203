// The entry point of embed-explorer.js, for an embed that shows a pass or types.

import type { CompilerClient } from "../compiler/client";
import { create, showChildren } from "../dom";
import { Pointing } from "../editor/pointing";
import type { Sample } from "../embed/sample";
import type { Place, Request } from "../protocol";
import { Inquiry } from "./inquiry";
import { readViewpoint, type Surroundings, type Viewpoint } from "./state";
import { StepView } from "./step";
import { adoptStyles } from "./styles";
import { Trace } from "./trace";
import { TypesView } from "./types";

// An editor must come from this bundle if its lines are to light up with the IR's.
export { createEditor } from "../embed/editor";

export class EmbeddedExplorer {
  readonly element = create("div", { className: "explorer embedded" });
  readonly pointing = new Pointing();
  private readonly around: Surroundings;
  private readonly staleNote = create(
    "p",
    { className: "note stale", role: "status" },
    "Out of date. Waiting for code that compiles.",
  );
  private sample?: Sample;
  private views?: { step: StepView; types: TypesView; tracing: Inquiry };
  private view = readViewpoint({});
  private redraw = () => {};

  constructor(root: ShadowRoot, site: URL) {
    adoptStyles(root);
    this.around = { pointing: this.pointing, root, site, locate: (place) => this.locate(place) };
  }

  show(compiler: CompilerClient, sample: Sample): void {
    this.views ??= {
      step: new StepView(compiler, this.around, (change) => this.look(change)),
      types: new TypesView(compiler, this.around),
      tracing: new Inquiry(compiler, this.element),
    };
    const { step, types, tracing } = this.views;
    if (sample !== this.sample) this.view = readViewpoint(sample.view);
    this.sample = sample;
    const parts = [
      ...(sample.types ? [types.element] : []),
      ...(sample.view.step ? [step.element] : []),
    ];
    showChildren(this.element, parts);
    if (sample.types) types.show(sample.request(), sample.types);
    if (!sample.view.step) return;
    const question: Request = { ...sample.request(), emit: [], keepUnused: true };
    tracing.getAnswer({ ...question, trace: true, look: { stop: true } }, (answer) => {
      const trace = new Trace(answer);
      const run = trace.find(this.view.step, sample.view.symbol);
      if (!run)
        return step.element.replaceWith(
          create("p", { className: "note" }, `No pass called ${this.view.step} ran.`),
        );
      this.redraw = () => step.show(question, trace, run, this.view);
      this.redraw();
    });
  }

  /** Says that the views are of an earlier text, until the next `show`. */
  markStale(): void {
    this.element.prepend(this.staleNote);
  }

  private look(change: Partial<Viewpoint>): void {
    this.view = { ...this.view, ...change };
    this.redraw();
  }

  private locate({ file, line = 0 }: Place): Place | undefined {
    const visible = this.sample?.file(file)?.visibleLine(line);
    return visible ? { file, line: visible } : undefined;
  }
}
