// The editor's help with the language: hover, go to definition, completion and signature help.

import { type Extension, Prec } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
} from "@codemirror/view";
import { card, cardTheme } from "./card";
import { completion } from "./completion";
import { EditorQueries, type Program } from "./queries";
import { signatureHelp } from "./signature";

export function assist(program: Program, fileName: () => string): Extension {
  const queries = new EditorQueries(program, fileName);
  return [cardTheme, meanings(queries), completion(queries), signatureHelp(queries)];
}

function meanings(queries: EditorQueries): Extension {
  /** A pointer that was left on a word asks nothing while the user types. */
  let isTyping = false;
  const hover = hoverTooltip(
    async (view, position) => {
      if (isTyping) return null;
      const { doc } = view.state;
      const answer = await queries.getAnswer("hover", view.state, position);
      const symbol = answer?.symbols[0];
      if (!symbol || isTyping || view.state.doc !== doc) return null;
      const dom = Object.assign(card(symbol, queries.fileName()), { role: "status" });
      return { pos: answer.from, end: answer.to, above: true, create: () => ({ dom }) };
    },
    { hideOnChange: true },
  );

  const explain = (view: EditorView, position: number) => {
    const until = (change: { docChanged: boolean; selection?: unknown }) =>
      change.docChanged || change.selection !== undefined;
    isTyping = false;
    activateHover(view, position, 1, { tooltip: hover, until });
  };

  async function goToDefinition(view: EditorView, position: number): Promise<void> {
    const { doc, selection } = view.state;
    const answer = await queries.getAnswer("definition", view.state, position);
    if (view.state.doc !== doc || !view.state.selection.eq(selection)) return;
    const place = answer?.symbols[0]?.place;
    // What the library declares has no file to go to, so it is explained where it is.
    if (!place || !queries.program.visit(place)) explain(view, position);
  }

  const atCursor = (action: (view: EditorView, position: number) => unknown) => {
    return (view: EditorView) => {
      action(view, view.state.selection.main.head);
      return true;
    };
  };
  const dismiss = (view: EditorView) => {
    if (hasHoverTooltips(view.state)) view.dispatch({ effects: closeHoverTooltips });
    return false;
  };
  return [
    hover,
    Prec.high(
      keymap.of([
        { key: "F12", run: atCursor(goToDefinition) },
        { key: "Mod-i", run: atCursor(explain) },
        { key: "Escape", run: dismiss },
      ]),
    ),
    EditorView.domEventObservers({
      keydown({ key }) {
        isTyping ||= !["Control", "Meta"].includes(key);
      },
      mousemove() {
        isTyping = false;
      },
    }),
    EditorView.clickAddsSelectionRange.of((event) => event.altKey),
    EditorView.domEventHandlers({
      click(event, view) {
        const isPlain = view.state.selection.main.empty;
        if (isPlain && (event.ctrlKey || event.metaKey)) atCursor(goToDefinition)(view);
      },
    }),
  ];
}
