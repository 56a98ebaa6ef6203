// Runs in the browser: types a file into the editor key by key, without the cost of real key events.

import { completionStatus } from "@codemirror/autocomplete";
import type { Transaction } from "@codemirror/state";
import { EditorView, runScopeHandlers } from "@codemirror/view";
import type { Program } from "../web/editor/assist/queries";
import { Editor } from "../web/editor/editor";

// The completion list's delays would add up to minutes, so each of them elapses at once.
const setRealTimeout = window.setTimeout;
let now = 0;
Object.assign(window, { setTimeout: (callback: () => void) => setRealTimeout(callback) });
Object.assign(Date, { now: () => (now += 100) });

/** The worst case of a compiler: for every word, it offers a longer one. */
const program: Program = {
  async getAnswer({ kind, line, column }, text) {
    if (kind !== "completion") return undefined;
    const before = [...(text.split("\n")[line - 1] ?? "")].slice(0, column - 1).join("");
    const word = before.match(/\w*$/)?.[0] ?? "";
    return { column: column - word.length, symbols: [{ name: `${word}_more`, kind: "keyword" }] };
  },
  visit: () => false,
};

/** Each key is a transaction. Only brackets and quotes need the view, so the rest are dispatched together. */
function typeLine(view: EditorView, line: string): void {
  const pending: Transaction[] = [];
  for (const character of line) {
    const state = pending.at(-1)?.state ?? view.state;
    const { from, to } = state.selection.main;
    const insert = () =>
      state.update(state.replaceSelection(character), { userEvent: "input.type" });
    if (/[()[\]{}"']/.test(character)) {
      view.dispatch(pending.splice(0));
      const handlers = state.facet(EditorView.inputHandler);
      if (handlers.some((handle) => handle(view, from, to, character, insert))) continue;
    }
    pending.push(insert());
  }
  view.dispatch(pending);
}

/** Returns the editor's text, and how many times Enter was pressed with the completion list open. */
export async function typeLines(name: string, lines: string[]) {
  const editor = new Editor(() => {});
  const { view } = editor;
  editor.assist(program);
  editor.show({ name, text: "" });
  let openListCount = 0;
  for (const line of lines) {
    typeLine(view, line);
    while (/[\w.]$/.test(line) && completionStatus(view.state) === "pending") {
      await new Promise((resolve) => setRealTimeout(resolve));
    }
    if (completionStatus(view.state) === "active") openListCount++;
    runScopeHandlers(view, new KeyboardEvent("keydown", { key: "Enter" }), "editor");
  }
  view.destroy();
  return { text: view.state.doc.toString(), openListCount };
}
