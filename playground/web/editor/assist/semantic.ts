// Colors each name by what the compiler says that it is, over the colors of the token rules.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Symbol as SourceSymbol } from "../../protocol";
import { rangeOf } from "../editor";
import { tokenColors } from "../rules";
import { textColor } from "../theme";
import type { Workspace } from "./navigation";

/** Long enough for the compile of the same edit to come first. */
const delayMilliseconds = 600;

const colors = {
  type: tokenColors.typeName,
  namespace: tokenColors.typeName,
  function: tokenColors["variableName.function"],
  constant: tokenColors.atom,
  macro: tokenColors.atom,
  variable: textColor,
  member: textColor,
};

const setMarks = StateEffect.define<DecorationSet>();

const marksField = StateField.define({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const semanticTheme = EditorView.theme({
  ...Object.fromEntries(
    Object.entries(colors).map(([kind, color]) => [
      `.cm-name-${kind}, .cm-name-${kind} *`,
      { color },
    ]),
  ),
  ".cm-name-uniform": { fontStyle: "italic" },
});

export function semanticHighlighting(workspace: Workspace): Extension {
  const plugin = ViewPlugin.define((view) => {
    async function updateMarks(): Promise<void> {
      const { doc } = view.state;
      const result = await workspace.query({ kind: "names" });
      if (!result || view.state.doc !== doc) return;
      const marks = (result.answer?.symbols ?? []).map(
        ({ kind, isUniform, place = {} }: SourceSymbol) => {
          const { from, to } = rangeOf(doc, place);
          return Decoration.mark({
            class: `cm-name-${kind}${isUniform ? " cm-name-uniform" : ""}`,
          }).range(from, to);
        },
      );
      view.dispatch({ effects: setMarks.of(Decoration.set(marks, true)) });
    }
    let timer = setTimeout(updateMarks, delayMilliseconds);
    return {
      update({ docChanged }) {
        if (!docChanged) return;
        clearTimeout(timer);
        timer = setTimeout(updateMarks, delayMilliseconds);
      },
      destroy: () => clearTimeout(timer),
    };
  });
  return [marksField, semanticTheme, plugin];
}
