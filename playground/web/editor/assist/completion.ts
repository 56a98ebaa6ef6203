// Offers names as a word is typed, and members after a dot.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Symbol as SourceSymbol } from "../../protocol";
import { card } from "./card";
import type { EditorQueries } from "./queries";

const trigger = /(?:[\p{L}_][\p{L}\d_]*|[\p{L}\d_)\]>]\.|->|::)$/u;

/** Among equal matches, what is near comes before the library. */
const boosts: Record<string, number> = { variable: 3, member: 3, swizzle: 2, keyword: 1 };

export function completion(queries: EditorQueries): Extension {
  const option = (symbol: SourceSymbol): Completion => ({
    label: symbol.name,
    type: symbol.kind === "member" || symbol.kind === "swizzle" ? "property" : symbol.kind,
    detail: typeOf(symbol),
    boost: boosts[symbol.kind] ?? (symbol.declaration && symbol.kind !== "macro" ? 2 : 0),
    info:
      symbol.doc || symbol.kind === "function" ? () => card(symbol, queries.fileName()) : undefined,
  });
  // CodeMirror drops or asks again for a response that the typing has overtaken.
  const source = async (context: CompletionContext) => {
    if (!context.explicit && !context.matchBefore(trigger)) return null;
    const answer = await queries.getAnswer("completion", context.state, context.pos);
    if (!answer) return null;
    const isWhole = !answer.symbols.some(({ kind }) => kind === "swizzle");
    const validFor = isWhole ? /^[\p{L}\d_]*$/u : undefined;
    return { from: answer.from, options: answer.symbols.map(option), validFor };
  };
  return [
    // Enter accepts the selected option, so only the user may select one: the word may be complete.
    autocompletion({ override: [source], selectOnOpen: false }),
    // A list that scrolls must be able to take the focus.
    EditorView.updateListener.of(({ view }) => {
      view.dom.querySelector(".cm-tooltip-autocomplete > ul")?.setAttribute("tabindex", "0");
    }),
    Prec.high(keymap.of([{ key: "Tab", run: acceptSelectedOrFirst }])),
  ];
}

function acceptSelectedOrFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** A value's declaration without its name. */
function typeOf({ name, kind, declaration }: SourceSymbol): string | undefined {
  if (!["variable", "member", "swizzle", "constant"].includes(kind)) return undefined;
  return declaration?.replace(new RegExp(` ?\\b${name}\\b(?!.*\\b${name}\\b)`), "");
}
