// Shows IR, or the difference that a step made to it, with each line's source line beside it.

import { standardKeymap } from "@codemirror/commands";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Range } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { create } from "../dom";
import { languages } from "../editor/languages";
import { LineOrigins, type Linked } from "../editor/pointing";
import { theme } from "../editor/theme";
import type { Place, SymbolDiff } from "../protocol";
import { type Row, rowsOf } from "./rows";
import type { Side, Surroundings } from "./state";

const differs = Decoration.mark({ class: "differs" });

export class DiffView implements Linked {
  readonly element = create("div", { className: "diff" });
  private readonly view: EditorView;
  private rows: Row[] = [];
  private origins = new LineOrigins();
  private folds: { line: number; hidden: LineOrigins }[] = [];

  constructor(private readonly around: Surroundings) {
    const unfoldAtCursor = (view: EditorView) => this.unfold(view.state.selection.main.head);
    this.view = new EditorView({
      parent: this.element,
      root: around.root,
      extensions: [
        theme,
        languages.ir,
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ "aria-label": "IR", tabindex: "0", inputmode: "none" }),
        keymap.of([{ key: "Enter", run: unfoldAtCursor }, ...standardKeymap, ...searchKeymap]),
        EditorView.domEventHandlers({ click: (_, view) => unfoldAtCursor(view) }),
        EditorView.decorations.of((view) => this.decorate(view)),
        lineNumbers({ formatNumber: (line) => String(this.origins.placeOf(line)?.line ?? "") }),
        highlightSelectionMatches(),
        around.pointing.link(() => this),
      ],
    });
  }

  show(definitions: SymbolDiff[], side: Side, keepPlace: boolean): void {
    const parts = definitions.map((definition) => rowsOf(definition, side));
    const rows = parts.filter((part) => part.length > 0).flatMap((part) => [...part, { text: "" }]);
    const { scrollTop } = this.view.scrollDOM;
    this.replace(rows.slice(0, -1), 0, this.view.state.doc.length, rows.slice(0, -1));
    this.view.scrollDOM.scrollTop = keepPlace ? scrollTop : 0;
  }

  placeOf(line: number): Place | undefined {
    return this.origins.placeOf(line);
  }

  /** A folded row lights up for the lines that it hides. */
  linesOf(place: Place): number[] {
    const folded = this.folds.filter(({ hidden }) => hidden.linesOf(place).length > 0);
    return [...this.origins.linesOf(place), ...folded.map(({ line }) => line)].sort(
      (a, b) => a - b,
    );
  }

  private replace(all: Row[], from: number, to: number, fresh: Row[]): void {
    this.rows = all;
    const originsOf = (rows: Row[]) =>
      new LineOrigins(rows.map(({ place }) => place && this.around.locate(place)));
    this.origins = originsOf(all);
    this.folds = all.flatMap(({ hidden }, n) =>
      hidden ? { line: n + 1, hidden: originsOf(hidden) } : [],
    );
    this.view.dispatch({ changes: { from, to, insert: fresh.map(({ text }) => text).join("\n") } });
  }

  private unfold(position: number): boolean {
    const { number, from, to } = this.view.state.doc.lineAt(position);
    const hidden = this.rows[number - 1]?.hidden;
    if (!hidden) return false;
    this.replace(
      this.rows.slice(0, number - 1).concat(hidden, this.rows.slice(number)),
      from,
      to,
      hidden,
    );
    return true;
  }

  /** Only the lines in sight cost anything. */
  private decorate({ viewport, state: { doc } }: EditorView) {
    const ranges: Range<Decoration>[] = [];
    for (let n = doc.lineAt(viewport.from).number; n <= doc.lineAt(viewport.to).number; n++) {
      const [{ from }, row] = [doc.line(n), this.rows[n - 1]];
      if (row?.kind) ranges.push(Decoration.line({ class: row.kind }).range(from));
      const [start, end] = row?.differs ?? [0, 0];
      if (start < end) ranges.push(differs.range(from + start, from + end));
    }
    return Decoration.set(ranges);
  }
}
