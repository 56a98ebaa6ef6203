// What the Debug tab draws in the editor: breakpoints, the line that is next to run, and the heat map.

import { type Extension, StateEffect } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, type ViewUpdate } from "@codemirror/view";
import { create } from "../dom";
import type { Editor } from "../editor/editor";
import type { Place } from "../protocol";

const redraw = StateEffect.define<null>();

class Marker extends GutterMarker {
  constructor(private readonly make: () => Node) {
    super();
  }
  override toDOM = () => this.make();
}

const dot = new Marker(() => create("span", { className: "breakpoint" }));

export class Gutters {
  /** Lines, by file. */
  private readonly breakpoints = new Map<string, Set<number>>();
  private current?: { place: Place; className: string };
  private heat = new Map<string, Marker>();

  readonly stepping: Extension = [
    gutter({
      class: "cm-breakpoints",
      renderEmptyElements: true,
      lineMarker: (view, { from }) => (this.linesHere().has(lineAt(view, from)) ? dot : null),
      lineMarkerChange: isRedraw,
      domEventHandlers: {
        mousedown: (view, { from }) => {
          this.toggle(lineAt(view, from));
          return true;
        },
      },
    }),
    EditorView.decorations.of(({ state: { doc } }) => {
      const { file, line = 0 } = this.current?.place ?? {};
      if (file !== this.editor.name || line < 1 || line > doc.lines) return Decoration.none;
      const lit = Decoration.line({ class: this.current?.className });
      return Decoration.set(lit.range(doc.line(line).from));
    }),
  ];

  readonly heatMap: Extension = gutter({
    class: "cm-heat",
    lineMarker: (view, { from }) =>
      this.heat.get(keyOf({ file: this.editor.name, line: lineAt(view, from) })) ?? null,
    lineMarkerChange: isRedraw,
  });

  constructor(private readonly editor: Editor) {}

  listBreakpoints(): Place[] {
    return [...this.breakpoints].flatMap(([file, lines]) =>
      [...lines].map((line) => ({ file, line })),
    );
  }

  /** Reports whether the line, by default the cursor's, now has a breakpoint. */
  toggle(line = lineAt(this.editor.view, this.editor.view.state.selection.main.head)): boolean {
    const lines = this.linesHere();
    if (!lines.delete(line)) lines.add(line);
    this.redraw();
    return lines.has(line);
  }

  clearBreakpoints(): void {
    this.breakpoints.clear();
  }

  /** Keeps each breakpoint on its line as the text is edited. */
  follow({ startState, state, changes }: ViewUpdate): void {
    const moved = [...this.linesHere()]
      .filter((line) => line <= startState.doc.lines)
      .map((line) => {
        const { from, text } = startState.doc.line(line);
        return state.doc.lineAt(changes.mapPos(from + text.search(/\S|$/), 1)).number;
      });
    this.breakpoints.set(this.editor.name ?? "", new Set(moved));
    queueMicrotask(() => this.redraw());
  }

  showCurrent(place: Place | undefined, className = "cm-next"): void {
    this.current = place && { place, className };
    this.redraw();
  }

  showHeat(cells: [Place, () => Node][]): void {
    this.heat = new Map(cells.map(([place, make]) => [keyOf(place), new Marker(make)]));
    this.redraw();
  }

  private linesHere(): Set<number> {
    const file = this.editor.name ?? "";
    const lines = this.breakpoints.get(file) ?? new Set();
    this.breakpoints.set(file, lines);
    return lines;
  }

  private redraw(): void {
    this.editor.view.dispatch({ effects: redraw.of(null) });
  }
}

export function keyOf({ file, line }: Place): string {
  return `${line} ${file}`;
}

function lineAt(view: EditorView, offset: number): number {
  return view.state.doc.lineAt(offset).number;
}

function isRedraw({ transactions }: ViewUpdate): boolean {
  return transactions.some(({ effects }) => effects.some((effect) => effect.is(redraw)));
}
