// Closes brackets as they are opened, without doubling a closing bracket that the user types too.

import { closeBrackets } from "@codemirror/autocomplete";
import { matchBrackets } from "@codemirror/language";
import type { Line } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

const getIndent = (line: Line) => line.text.search(/\S/);

/**
 * `closeBrackets` overtypes a closing bracket only until the cursor leaves the line. This overtypes
 * one that closes an earlier line's bracket: at the cursor, or just below a blank line. A bracket
 * whose line is indented differently from its opening line closes an outer block, and is left alone.
 */
const overtypeMultilineBracket = EditorView.inputHandler.of((view, from, to, text) => {
  const { state } = view;
  if (!/^[)\]}]$/.test(text) || from !== to || state.selection.ranges.length > 1) return false;
  const line = state.doc.lineAt(from);
  const isBlank = line.text.trim() === "" && line.number < state.doc.lines;
  const closingLine = isBlank ? state.doc.line(line.number + 1) : line;
  const end = (isBlank ? closingLine.from + getIndent(closingLine) : from) + 1;
  const opening = state.sliceDoc(end - 1, end) === text && matchBrackets(state, end, -1)?.end;
  if (!opening || opening.from >= line.from) return false;
  if (getIndent(state.doc.lineAt(opening.from)) !== getIndent(closingLine)) return false;
  const changes = state.changes({ from: line.from, to: closingLine.from });
  const selection = { anchor: changes.mapPos(end) };
  view.dispatch({ changes, selection, userEvent: "input.type", scrollIntoView: true });
  return true;
});

export const autoCloseBrackets = [closeBrackets(), overtypeMultilineBracket];
