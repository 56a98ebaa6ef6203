// Lights up a source line together with the lines of each listing that came from it.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Origins, Place } from "../protocol";

const setLit = StateEffect.define<number[]>();
const litLine = Decoration.line({ class: "cm-lit" });

const litLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lit, { effects, newDoc, docChanged }) {
    const lines = effects.find((effect) => effect.is(setLit))?.value as number[] | undefined;
    if (!lines) return docChanged ? Decoration.none : lit;
    const present = lines.filter((line) => line <= newDoc.lines);
    return Decoration.set(present.map((line) => litLine.range(newDoc.line(line).from)));
  },
  provide: (field) => EditorView.decorations.from(field),
});

const lighting = [
  litLines,
  EditorView.theme({
    ".cm-content .cm-line.cm-lit": {
      backgroundImage: "linear-gradient(light-dark(#ffc40026, #ffd54a17) 0 0)",
      boxShadow: "inset 3px 0 light-dark(#d99a00, #f0c060)",
    },
  }),
];

/** A text whose lines stand for source lines. */
export interface Linked {
  placeOf(line: number): Place | undefined;
  /** In order. */
  linesOf(place: Place): number[];
}

/** The source line of each line of a listing. */
export class LineOrigins implements Linked {
  constructor(readonly places: (Place | undefined)[] = []) {}

  static decode({ files = [], runs = [] }: Origins = {}): LineOrigins {
    const places: (Place | undefined)[] = [];
    for (let at = 0; at < runs.length; at += 3) {
      const [count = 0, file = 0, line] = runs.slice(at, at + 3);
      const place = line ? { file: files[file], line } : undefined;
      for (let n = 0; n < count; n++) places.push(place);
    }
    return new LineOrigins(places);
  }

  placeOf(line: number): Place | undefined {
    return this.places[line - 1];
  }

  linesOf({ file, line }: Place): number[] {
    const lines: number[] = [];
    for (const [index, place] of this.places.entries()) {
      if (place?.line === line && place?.file === file) lines.push(index + 1);
    }
    return lines;
  }
}

/** Joins views. The pointer lights lines up, and the cursor also brings them into sight. */
export class Pointing {
  private readonly views = new Map<EditorView, () => Linked>();
  /** The position at the cursor that moved last. It is lit while the pointer is elsewhere. */
  private chosen?: Place;
  private lit?: Place;
  /** The position that something other than a view chose last. */
  private asked?: Place;

  /** `onChoose` is called before a position is shown, and may bring its file into view. */
  constructor(private readonly onChoose: (place: Place) => void = () => {}) {}

  /** Returns the extension that makes a view take part. */
  link(linked: () => Linked): Extension {
    const hover = (event: MouseEvent, view: EditorView) => {
      const { from } = view.lineBlockAtHeight(event.clientY - view.documentTop);
      this.light(linked().placeOf(view.state.doc.lineAt(from).number));
    };
    return [
      lighting,
      EditorView.domEventObservers({ mousemove: hover, mouseleave: () => this.light(this.chosen) }),
      EditorView.updateListener.of(({ view, state, selectionSet, docChanged }) => {
        this.views.set(view, linked);
        if (!selectionSet && !docChanged) return;
        const line = state.doc.lineAt(state.selection.main.head).number;
        // A view cannot be updated from inside an update.
        queueMicrotask(() => {
          const place = linked().placeOf(line);
          if (!docChanged) return this.choose(place, view);
          if (view.hasFocus) this.chosen = this.lit = place;
          this.refresh();
        });
      }),
    ];
  }

  /** Makes the editor of the source take part. */
  linkSource(editor: { name?: string; extensions: Extension[] }): void {
    const source: Linked = {
      placeOf: (line) => ({ file: editor.name, line }),
      linesOf: ({ file, line = 0 }) => (file === editor.name ? [line] : []),
    };
    editor.extensions.push(this.link(() => source));
  }

  /** Lights a position up, and scrolls to it in every view but `origin`. */
  choose(place: Place | undefined, origin?: EditorView): void {
    this.chosen = this.lit = place;
    this.asked = origin ? undefined : place;
    if (place) this.onChoose(place);
    // By the next microtask, its file is in view.
    queueMicrotask(() => this.refresh((view) => view !== origin));
  }

  private light(place: Place | undefined): void {
    if (place?.line === this.lit?.line && place?.file === this.lit?.file) return;
    this.lit = place;
    this.refresh();
  }

  private refresh(scrolls: (view: EditorView) => boolean = () => false): void {
    // A view that has been destroyed has no parent.
    for (const view of this.views.keys()) if (!view.dom.parentNode) this.views.delete(view);
    const shown = [...this.views].filter(([view]) => view.dom.offsetParent);
    const found = shown.map(([, linked]) => (this.lit ? linked().linesOf(this.lit) : []));
    // A line that is lit alone would only follow the pointer around the editor.
    const isLinked =
      this.lit === this.asked || found.filter((lines) => lines.length > 0).length > 1;
    for (const [n, [view]] of shown.entries()) {
      const lines = (isLinked && found[n]) || [];
      if (lines.length === 0 && !view.state.field(litLines, false)?.size) continue;
      view.dispatch({ effects: setLit.of(lines) });
      if (scrolls(view)) bringIntoSight(view, lines);
    }
  }
}

function bringIntoSight(view: EditorView, lines: number[]): void {
  const { doc } = view.state;
  const starts = lines.filter((line) => line <= doc.lines).map((line) => doc.line(line).from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const inSight = (from: number) => {
    const { top, bottom } = view.lineBlockAt(from);
    return top >= scrollTop && bottom + view.documentPadding.top <= scrollTop + clientHeight;
  };
  const [first] = starts;
  if (first === undefined || starts.some(inSight)) return;
  // Scrolling the view alone leaves a narrow page where it is.
  view.scrollDOM.scrollTop = view.lineBlockAt(first).top - clientHeight / 3;
}
