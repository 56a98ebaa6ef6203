// Puts questions to the compiler's worker, and drops those that a newer one has overtaken.

import type { CompilerClient } from "../compiler/client";
import type { Request, Result } from "../protocol";

export class Inquiry {
  private waiting?: () => void;
  private busy = false;
  private newest = 0;

  /** `element` is marked busy while a response is awaited. */
  constructor(
    private readonly compiler: CompilerClient,
    private readonly element: HTMLElement,
  ) {}

  getAnswer(question: Request, receive: (answer: Result) => void): void {
    const turn = ++this.newest;
    this.element.ariaBusy = "true";
    this.waiting = () => {
      [this.busy, this.waiting] = [true, undefined];
      void this.compiler.compileAside(question).then(({ result }) => {
        this.busy = false;
        if (turn !== this.newest) return this.waiting?.();
        this.element.ariaBusy = "false";
        receive(result);
      });
    };
    if (!this.busy) this.waiting();
  }

  cancel(): void {
    this.newest++;
    this.waiting = undefined;
    this.element.ariaBusy = "false";
  }
}
