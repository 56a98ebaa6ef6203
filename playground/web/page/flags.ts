// The options box. Its text changes at each keystroke, which is too often for vugu.

import { create } from "../dom";
import { parseFlags } from "../flags/parse";
import type { Emit } from "./events";

/** A half-typed flag is an error, so the box waits longer than the editor does. */
const pauseMilliseconds = 500;

export class FlagsBox {
  private readonly input = create("input", {
    id: "flags",
    placeholder: "-O0  -D NAME=1  --fast-math  --entry NAME",
    title: "Flags, as for lanewise build",
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
  });
  readonly element = create(
    "div",
    { className: "flags" },
    create("label", { htmlFor: "flags" }, "Options"),
    this.input,
  );
  private timer = 0;

  constructor(private readonly emit: Emit) {
    const commit = () => {
      clearTimeout(this.timer);
      emit({ kind: "typingPaused" });
    };
    this.input.oninput = () => {
      this.input.ariaInvalid = null;
      emit({ kind: "flagsEdited", message: this.input.value });
      clearTimeout(this.timer);
      this.timer = window.setTimeout(commit, pauseMilliseconds);
    };
    this.input.onchange = commit;
  }

  show(text: string): void {
    this.input.value = text;
    this.input.ariaInvalid = null;
  }

  /** Sends Go the result, and resolves to false if the text in the box has an error. */
  async parse(text: string): Promise<boolean> {
    const parsed = await parseFlags(text);
    const isInvalid = text === this.input.value.trim() && !parsed.request;
    this.input.ariaInvalid = String(isInvalid);
    this.emit({ kind: "flagsParsed", flags: { text, ...parsed } });
    return !isInvalid;
  }
}
