// Shows code as the editor would, for the readers who never touch it.

import { create } from "../dom";
import { colorTokens } from "../editor/coloring";
import type { Place, SourceFile } from "../protocol";

export function preview(file: SourceFile): HTMLElement {
  const code = create("code", {});
  for (const span of colorTokens(file)) code.append(span);
  const lines = file.text.split("\n").map((_, n) => n + 1);
  const numbers = create("span", { className: "numbers", ariaHidden: "true" }, lines.join("\n"));
  return create("pre", { className: "preview", tabIndex: 0 }, numbers, code);
}

/** Finds the place of a click in a preview, whose characters are all as wide as each other. */
export function getClickPosition(shown: Element, text: string, click: MouseEvent): Place {
  const range = document.createRange();
  range.selectNodeContents(shown.lastElementChild ?? shown);
  const { left, width } = range.getBoundingClientRect();
  const { top, height } = (shown.firstElementChild ?? shown).getBoundingClientRect();
  const lines = text.split("\n");
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 1);
  return {
    line: Math.max(Math.ceil(((click.clientY - top) / height) * lines.length), 1),
    column: Math.max(Math.round(((click.clientX - left) / width) * longest) || 0, 0) + 1,
  };
}
