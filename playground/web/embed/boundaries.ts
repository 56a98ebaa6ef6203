// Tracks where hidden lines lie between the lines in an embed's editor. Comparing texts cannot tell
// on which side of them a new line is, so the positions are editor state, and part of its history.

import { invertedEffects } from "@codemirror/commands";
import {
  type EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Text,
  type Transaction,
} from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { diffArrays } from "diff";

interface Boundaries {
  /** In ascending order. Each hidden block precedes the first line that starts at or after its offset. */
  offsets: number[];
  /** The state before a deletion across a boundary. It lasts until text is inserted. */
  beforeDeletion?: Snapshot;
}

interface Snapshot {
  doc: Text;
  offsets: number[];
}

const restoreBoundaries = StateEffect.define<Boundaries>();

const boundaryField = StateField.define<Boundaries>({
  create: () => ({ offsets: [] }),
  update(boundaries, transaction) {
    // An undo of several transactions has an effect for each, with the earliest one's last.
    const restored = transaction.effects.findLast((effect) => effect.is(restoreBoundaries));
    if (restored) return restored.value;
    return transaction.docChanged ? mapBoundaries(boundaries, transaction) : boundaries;
  },
});

const boundaryHistory = invertedEffects.of(({ docChanged, startState }) =>
  docChanged ? [restoreBoundaries.of(startState.field(boundaryField))] : [],
);

const boundaryRule = Decoration.line({ class: "after-hidden-lines" });

const boundaryRules = EditorView.decorations.compute([boundaryField], (state) => {
  const indices = [...new Set(getBoundaries(state))].filter((index) => index < state.doc.lines);
  return Decoration.set(indices.map((index) => boundaryRule.range(state.doc.line(index + 1).from)));
});

/** `getInitial` returns the `boundaries` of the SampleFile for which a state is being created. */
export function trackBoundaries(getInitial: () => number[]): Extension {
  const initial = boundaryField.init(({ doc }) => ({
    offsets: getInitial().map((lineIndex) => toOffset(doc, lineIndex)),
  }));
  return [initial, boundaryHistory, boundaryRules];
}

/** Returns, for each hidden block, how many lines of the editor precede it. */
export function getBoundaries(state: EditorState): number[] {
  return state.field(boundaryField).offsets.map((offset) => toLineIndex(state.doc, offset));
}

function mapBoundaries(boundaries: Boundaries, transaction: Transaction): Boundaries {
  const { changes, newDoc, startState } = transaction;
  const { offsets } = boundaries;
  let insertedText = "";
  changes.iterChanges((_fromA, _toA, _fromB, _toB, inserted) => {
    insertedText += inserted;
  });
  const deletesBoundary = offsets.some((offset) => changes.touchesRange(offset) === "cover");
  const snapshot =
    boundaries.beforeDeletion ?? (deletesBoundary ? { doc: startState.doc, offsets } : undefined);
  // Pasted lines that replace both sides of a boundary are usually a version of the deleted ones.
  const matched = snapshot && insertedText.trim().includes("\n") && matchLines(snapshot, newDoc);
  const mapped = offsets.map((offset, index) => {
    if (matched && changes.touchesRange(offset)) return matched[index] ?? 0;
    // Text inserted at a boundary follows it. A boundary at the end of a line moves to the next
    // line; one inside a line, after two lines were joined, stays for Enter to split them again.
    const position = changes.mapPos(offset, -1);
    const { from, to } = newDoc.lineAt(position);
    return position === to && position > from ? Math.min(to + 1, newDoc.length) : position;
  });
  return {
    offsets: mapped.sort((left, right) => left - right),
    beforeDeletion: insertedText === "" ? snapshot : undefined,
  };
}

/** Maps the boundaries of `snapshot` to offsets in `doc` through a line diff. */
function matchLines(snapshot: Snapshot, doc: Text): number[] {
  const trimLines = (text: Text) => text.toJSON().map((line) => line.trim());
  // For each old line, the index of its new line, or of the line that replaces it.
  const newIndices: number[] = [];
  let newIndex = 0;
  const hunks = diffArrays(trimLines(snapshot.doc), trimLines(doc));
  for (const [hunkIndex, { added, removed, count }] of hunks.entries()) {
    const next = hunks[hunkIndex + 1];
    const replacementCount = next?.added ? next.count : 0;
    for (let line = 0; line < count && !added; line++) {
      newIndices.push(newIndex + (removed ? Math.min(line, replacementCount) : line));
    }
    if (!removed) newIndex += count;
  }
  return snapshot.offsets.map((offset) =>
    toOffset(doc, newIndices[toLineIndex(snapshot.doc, offset)] ?? doc.lines),
  );
}

function toOffset(doc: Text, lineIndex: number): number {
  return lineIndex < doc.lines ? doc.line(lineIndex + 1).from : doc.length;
}

function toLineIndex(doc: Text, offset: number): number {
  const { from, number } = doc.lineAt(offset);
  return offset === from ? number - 1 : number;
}
