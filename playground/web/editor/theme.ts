// How code looks. The colors follow the `color-scheme` around the editor, and need no style sheet.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { tokenColors } from "./rules";

export const textColor = "light-dark(#1f2333, #dcdfeb)";
const quiet = "light-dark(#626880, #9096ae)";
const background = "light-dark(#ffffff, #14161f)";
const raised = "light-dark(#f5f6fa, #1c1f2b)";
const border = "1px solid light-dark(#dcdfe9, #303446)";
const accent = "light-dark(#5a43d6, #ab9dff)";
const red = "light-dark(#c4262e, #ff8585)";
const amber = "light-dark(#8f5b00, #f0c060)";
const tint = "light-dark(#5a43d60b, #ffffff08)";

const highlighting = HighlightStyle.define([
  { tag: tags.comment, color: tokenColors.comment },
  { tag: tags.keyword, color: tokenColors.keyword },
  { tag: tags.modifier, color: tokenColors.modifier },
  { tag: tags.typeName, color: tokenColors.typeName },
  { tag: tags.function(tags.variableName), color: tokenColors["variableName.function"] },
  { tag: tags.number, color: tokenColors.number },
  { tag: tags.atom, color: tokenColors.atom },
  { tag: tags.string, color: tokenColors.string },
  { tag: tags.meta, color: tokenColors.meta },
]);

function underline(color: string) {
  return {
    backgroundImage: "none",
    paddingBottom: "0",
    textDecoration: `underline wavy ${color} 1.2px`,
    textDecorationSkipInk: "none",
    textUnderlineOffset: "3px",
  };
}

const frame = EditorView.theme({
  "&": { height: "100%", color: textColor, backgroundColor: background, fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: 'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, monospace',
    lineHeight: "1.6",
  },
  ".cm-content": { padding: "10px 0", caretColor: accent },
  ".cm-line": { padding: "0 14px 0 6px" },
  ".cm-cursor": { borderLeft: `2px solid ${accent}` },
  ".cm-gutters": { backgroundColor: background, color: quiet, border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "38px", padding: "0 4px 0 8px" },
  ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "transparent" },
  "&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter": { backgroundColor: tint },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground":
    { background: "light-dark(#e2defc, #343058)" },
  ".cm-selectionMatch, .cm-searchMatch": { backgroundColor: "light-dark(#ffd54a44, #ffd54a26)" },
  ".cm-searchMatch-selected": { outline: `1px solid ${amber}` },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: "light-dark(#5a43d622, #ab9dff33)" },
  ".cm-panels": { backgroundColor: raised, color: textColor },
  ".cm-panels-bottom": { borderTop: border },
  ".cm-textfield, .cm-button": { background, color: textColor, border, borderRadius: "5px" },
  ".cm-panel.cm-search :is(input, button, label)": { fontSize: "12px" },
  ".cm-panel.cm-search [name=close]": { color: textColor, fontSize: "16px", padding: "2px 6px" },
  ".cm-tooltip": { backgroundColor: raised, border, borderRadius: "6px", overflow: "hidden" },
  ".cm-diagnostic": { padding: "6px 10px", maxWidth: "70ch" },
  ".cm-diagnostic-error": { borderLeft: `3px solid ${red}` },
  ".cm-diagnostic-warning": { borderLeft: `3px solid ${amber}` },
  ".cm-lintRange-error": underline(red),
  ".cm-lintRange-warning": underline(amber),
  ".cm-lintRange-info": underline(quiet),
  ".cm-gutter-lint": { width: "12px" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "0 2px", display: "flex", alignItems: "center" },
  ".cm-lint-marker": { width: "8px", height: "8px" },
});

export const theme = [frame, syntaxHighlighting(highlighting)];
