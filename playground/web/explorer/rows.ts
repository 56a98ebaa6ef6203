// Turns the compiler's diffs into the rows of a view.

import { LineOrigins } from "../editor/pointing";
import type { Place, Snapshot, SymbolDiff } from "../protocol";
import { counted } from "../wording";
import type { Side } from "./state";

export interface Row {
  text: string;
  kind?: "added" | "removed" | "folded";
  place?: Place;
  /** The part that differs from the line that this one replaces, or is replaced by. */
  differs?: [number, number];
  /** What a folded row stands for. */
  hidden?: Row[];
}

const contextLines = 4;
/** Folding fewer lines than this would save nothing. */
const leastFolded = 6;

export function rowsOf({ diff, origins }: SymbolDiff, side: Side): Row[] {
  const { places } = LineOrigins.decode(origins);
  const rows = diff
    .split("\n")
    .slice(0, -1)
    .map((line, n): Row => {
      const kind = line[0] === "+" ? "added" : line[0] === "-" ? "removed" : undefined;
      return { text: side === "diff" ? line : line.slice(1), kind, place: places[n] };
    });
  if (side !== "diff") {
    const absent = side === "before" ? "added" : "removed";
    return rows.filter(({ kind }) => kind !== absent).map(({ text, place }) => ({ text, place }));
  }
  markDifferences(rows);
  const isRemoved = rows.every(({ kind }) => kind === "removed");
  return isRemoved ? fold(rows, (n) => n === 0, "removed line") : foldUnchanged(rows);
}

/** The whole module after a step, as the compiler reads it. */
export function textAfter({ header, definitions = [] }: Snapshot): string {
  const texts = definitions.map((definition) =>
    rowsOf(definition, "after").map(({ text }) => text),
  );
  return `${[header, ...texts.map((lines) => lines.join("\n"))].filter(Boolean).join("\n\n")}\n`;
}

/** Pairs lines by what they define, which is the same before and after. */
function markDifferences(rows: Row[]): void {
  const defined = ({ text }: Row) => /^. *(?:[%^][\w.$]+|\w+ @[^:]+)/.exec(text)?.[0].slice(1);
  const removed = new Map(
    rows.filter((row) => row.kind === "removed").map((row) => [defined(row), row]),
  );
  removed.delete(undefined);
  for (const row of rows) {
    const old = row.kind === "added" && removed.get(defined(row));
    if (!old) continue;
    const [was = [], is = []] = [old, row].map(
      ({ text }) => text.slice(1).match(/[%^@]?[\w.$]+|./g) ?? [],
    );
    const shorter = Math.min(was.length, is.length);
    let [same, sameAtEnd] = [0, 0];
    while (same < shorter && was[same] === is[same]) same++;
    while (same + sameAtEnd < shorter && was.at(-1 - sameAtEnd) === is.at(-1 - sameAtEnd))
      sameAtEnd++;
    const offset = (words: string[], count: number) => 1 + words.slice(0, count).join("").length;
    old.differs = [offset(was, same), offset(was, was.length - sameAtEnd)];
    row.differs = [offset(is, same), offset(is, is.length - sameAtEnd)];
  }
}

function foldUnchanged(rows: Row[]): Row[] {
  if (!rows.some(({ kind }) => kind)) return rows;
  const isNearChange = (n: number) =>
    rows.slice(Math.max(n - contextLines, 0), n + contextLines + 1).some(({ kind }) => kind);
  return fold(rows, (n) => n === 0 || isNearChange(n), "unchanged line");
}

function fold(rows: Row[], stays: (n: number) => boolean, noun: string): Row[] {
  const shown: Row[] = [];
  let hidden: Row[] = [];
  const flush = () => {
    if (hidden.length < leastFolded) shown.push(...hidden);
    else shown.push({ text: `   ; show ${counted(hidden.length, noun)}`, kind: "folded", hidden });
    hidden = [];
  };
  for (const [n, row] of rows.entries()) {
    if (stays(n)) {
      flush();
      shown.push(row);
    } else {
      hidden.push(row);
    }
  }
  flush();
  return shown;
}
