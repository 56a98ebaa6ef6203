// Finds the differences between two listings. CodeMirror compares characters, which on long
// listings is slow or gives up, so it gets only the lines that a line diff has found.

import { Change, diff } from "@codemirror/merge";
import { diffLines } from "diff";

const timeoutMilliseconds = 1000;
/** Longer runs of changed lines are marked as a whole. */
const maxRefinedLength = 2000;

export interface Differences {
  changes: Change[];
  removedLineCount: number;
  addedLineCount: number;
}

/** Returns undefined if the texts are too long and too different to compare in time. */
export function findDifferences(left: string, right: string): Differences | undefined {
  const runs = diffLines(left, right, { timeout: timeoutMilliseconds });
  if (!runs) return undefined;
  const found: Differences = { changes: [], removedLineCount: 0, addedLineCount: 0 };
  let [fromA, toA, fromB, toB] = [0, 0, 0, 0];
  const endHunk = () => {
    const [a, b] = [left.slice(fromA, toA), right.slice(fromB, toB)];
    const isShort = a.length + b.length <= maxRefinedLength;
    for (const change of isShort ? diff(a, b) : [new Change(0, a.length, 0, b.length)]) {
      found.changes.push(
        new Change(
          fromA + change.fromA,
          fromA + change.toA,
          fromB + change.fromB,
          fromB + change.toB,
        ),
      );
    }
  };
  for (const { value, count, added, removed } of runs) {
    if (removed) {
      toA += value.length;
      found.removedLineCount += count;
    } else if (added) {
      toB += value.length;
      found.addedLineCount += count;
    } else {
      endHunk();
      fromA = toA += value.length;
      fromB = toB += value.length;
    }
  }
  endHunk();
  return found;
}
