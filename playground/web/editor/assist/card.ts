// Draws what is known of a symbol.

import { EditorView } from "@codemirror/view";
import { create } from "../../dom";
import type { Symbol as SourceSymbol } from "../../protocol";
import { colorTokens } from "../coloring";

/** With `argument`, that parameter is marked. */
export function card(symbol: SourceSymbol, fileName: string, argument?: number): HTMLElement {
  const { name, declaration = name, parameters = [], facts = [], doc } = symbol;
  const colored = (text: string) => colorTokens({ name: fileName, text });
  let code: Node[] = colored(declaration);
  const parameter = parameters[argument ?? -1];
  if (parameter) {
    const before = parameters.slice(0, argument).map((text) => `${text}, `);
    const from = declaration.lastIndexOf(`(${parameters.join(", ")})`) + 1 + before.join("").length;
    code = [
      ...colored(declaration.slice(0, from)),
      create("mark", {}, ...colored(parameter)),
      ...colored(declaration.slice(from + parameter.length)),
    ];
  }
  const element = create("div", { className: "cm-card" }, create("code", {}, ...code));
  if (doc) element.append(create("p", {}, doc));
  if (facts.length > 0) element.append(create("p", { className: "cm-facts" }, facts.join(" · ")));
  return element;
}

const quiet = "light-dark(#585e76, #a3a9c0)";
const selected = "light-dark(#e2defc, #343058)";

export const cardTheme = EditorView.theme({
  ".cm-card": {
    boxSizing: "border-box",
    maxWidth: "min(620px, 94vw)",
    padding: "7px 10px",
    fontFamily: "system-ui, sans-serif",
    lineHeight: "1.45",
    whiteSpace: "normal",
    overflowWrap: "anywhere",
  },
  ".cm-card code, .cm-tooltip.cm-tooltip-autocomplete > ul": {
    fontFamily: 'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, monospace',
    fontSize: "inherit",
  },
  ".cm-card p": { margin: "4px 0 0" },
  ".cm-card mark": { background: "none", fontWeight: "bold", borderBottom: "2px solid" },
  ".cm-card mark, .cm-overloads button": { color: "inherit" },
  ".cm-facts, .cm-overloads": { color: quiet, fontSize: "12px" },
  ".cm-overloads": { display: "flex", alignItems: "center", whiteSpace: "nowrap" },
  ".cm-overloads button": {
    all: "unset",
    width: "24px",
    lineHeight: "24px",
    textAlign: "center",
    cursor: "pointer",
  },
  ".cm-signature": { display: "flex", alignItems: "start", maxWidth: "94vw" },
  ".cm-signature .cm-overloads": { margin: "4px -6px 0 2px" },
  ".cm-tooltip": { boxShadow: "0 4px 14px light-dark(#1f233322, #00000066)" },
  ".cm-tooltip.cm-tooltip-autocomplete": { overflow: "visible" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "min(440px, 94vw)", borderRadius: "5px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px 3px 2px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: selected,
    color: "inherit",
  },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "bold" },
  ".cm-completionDetail": { color: quiet, fontStyle: "normal", marginLeft: "1.5em" },
  ".cm-completionIcon-keyword:after": { content: "'·'" },
  ".cm-completionIcon-macro:after": { content: "'#'" },
  ".cm-tooltip.cm-completionInfo": { padding: "0" },
});
