// An editor for the whole IR after one step.

import { button, create } from "../dom";
import { Editor } from "../editor/editor";
import type { Diagnostic, Edit } from "../protocol";

/** What diagnostics call the edited text. */
const editFile = "edited.lir";

export class EditView {
  private edit: Edit = { after: "", text: "" };
  private readonly editor = new Editor(({ text }) => {
    this.edit = { ...this.edit, text };
  });
  private readonly heading = create("p", { className: "heading" });
  private readonly errors = create("ul", { className: "remarks errors", ariaLabel: "Errors" });
  readonly element = create("div", { className: "step editing", hidden: true });

  constructor(apply: (edit: Edit) => void, close: () => void) {
    const run = button("Run on from here", () => apply(this.edit), { className: "primary" });
    const tools = create("div", { className: "tools" }, run, button("Cancel", close));
    const text = create("div", { className: "diff" }, this.editor.element);
    this.element.append(this.heading, tools, this.errors, text);
  }

  /** The cursor starts at the definition of `symbol`. */
  open(edit: Edit, title: string, symbol: string): void {
    this.edit = edit;
    this.heading.replaceChildren(
      create("strong", {}, `The IR after ${title}.`),
      " Change it, and the remaining passes run on your text. So does the program.",
    );
    this.editor.clear();
    this.editor.show({ name: editFile, text: edit.text });
    this.editor.view.contentDOM.ariaLabel = "IR to edit";
    this.mark([]);
    const defines = (line: string) => line.replaceAll('"', "").startsWith(`func @${symbol}:`);
    this.editor.reveal({ line: edit.text.split("\n").findIndex(defines) + 1 || 1 });
  }

  mark(diagnostics: Diagnostic[]): void {
    this.editor.mark(diagnostics);
    const items = diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ message, ...place }) => {
        const link =
          place.file === editFile
            ? [button(`line ${place.line}`, () => this.editor.reveal(place))]
            : [];
        return create("li", {}, ...link, create("span", {}, message));
      });
    this.errors.replaceChildren(...items);
    this.errors.hidden = items.length === 0;
  }
}
