// Shows the parameters of the call that the cursor is in, from its "(" until the cursor leaves it.

import { type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip, type ViewUpdate } from "@codemirror/view";
import { button, create } from "../../dom";
import type { Answer } from "../../protocol";
import { card } from "./card";
import type { EditorQueries } from "./queries";

interface Help extends Tooltip {
  answer: Answer;
  /** The overload that the user has stepped to, in place of the likeliest. */
  picked?: number;
}

const setHelp = StateEffect.define<Help | null>();

const help = StateField.define<Help | null>({
  create: () => null,
  update(shown, { effects, changes }) {
    for (const effect of effects) if (effect.is(setHelp)) return effect.value;
    return shown && !changes.empty ? { ...shown, pos: changes.mapPos(shown.pos) } : shown;
  },
  provide: (field) => showTooltip.from(field),
});

export function signatureHelp(queries: EditorQueries): Extension {
  /** The latest query, for as long as help is shown or on its way. */
  let wanted: unknown;

  function show(view: EditorView, pos: number, answer: Answer, picked?: number): void {
    const { symbols, overload = 0, argument = 0 } = answer;
    const index = picked ?? overload;
    const dom = create("div", { className: "cm-signature", role: "status" });
    if (symbols.length > 1) {
      const arrow = (sign: string, ariaLabel: string, by: number) =>
        button(sign, () => step(view, by), { ariaLabel, tabIndex: -1 });
      const parts = [
        arrow("‹", "Previous overload", -1),
        `${index + 1} of ${symbols.length}`,
        arrow("›", "Next overload", 1),
      ];
      dom.append(create("div", { className: "cm-overloads" }, ...parts));
    }
    const symbol = symbols[index];
    if (symbol) dom.append(card(symbol, queries.fileName(), argument));
    dom.onmousedown = (event) => event.preventDefault(); // the editor keeps the focus
    const shown = { pos, above: true, create: () => ({ dom }), answer, picked };
    view.dispatch({ effects: setHelp.of(shown) });
  }

  function step(view: EditorView, by: number): boolean {
    const shown = view.state.field(help);
    if (!shown) return false;
    const { symbols, overload = 0 } = shown.answer;
    const next = ((shown.picked ?? overload) + by + symbols.length) % symbols.length;
    show(view, shown.pos, shown.answer, next);
    return true;
  }

  function close(view: EditorView): boolean {
    wanted = undefined;
    if (!view.state.field(help)) return false;
    view.dispatch({ effects: setHelp.of(null) });
    return true;
  }

  async function refresh(view: EditorView): Promise<void> {
    const { doc, selection } = view.state;
    const asked = queries.getAnswer("signature", view.state, selection.main.head);
    wanted = asked;
    const answer = await asked;
    if (wanted !== asked || view.state.doc !== doc) return;
    if (!answer) return void close(view);
    const old = view.state.field(help);
    const line = doc.lineAt(selection.main.head);
    // The call may have begun on an earlier line.
    const isOnLine = line.text.startsWith(answer.symbols[0]?.name ?? "", answer.from - line.from);
    const isSameCall = old?.answer.line === answer.line && old?.answer.column === answer.column;
    const pos = isOnLine ? answer.from : line.from + line.text.search(/\S|$/);
    show(view, pos, answer, isSameCall ? old?.picked : undefined);
  }

  const open = (view: EditorView) => {
    void refresh(view);
    return true;
  };
  return [
    help,
    EditorView.updateListener.of((update) => {
      const hasMoved = update.docChanged || update.selectionSet;
      if (!hasMoved || !(wanted || startsArgument(update))) return;
      // The program must hear of the edit first.
      queueMicrotask(() => void refresh(update.view));
    }),
    EditorView.domEventObservers({ blur: (_, view) => queueMicrotask(() => close(view)) }),
    Prec.high(
      keymap.of([
        { key: "Escape", run: close },
        { key: "Mod-Shift-Space", run: open },
        { key: "Mod-Shift-ArrowUp", run: (view) => step(view, -1) },
        { key: "Mod-Shift-ArrowDown", run: (view) => step(view, 1) },
      ]),
    ),
  ];
}

function startsArgument({ transactions, state }: ViewUpdate): boolean {
  const { head } = state.selection.main;
  const wasTyped = transactions.some((change) => change.isUserEvent("input.type"));
  return wasTyped && /[(,]/.test(state.sliceDoc(head - 1, head));
}
