// Compares what a program gave at two numbers of lanes, and says where they differ.

import { counted, exact } from "../wording";
import { type Column, Rows, sameBytes } from "./element";
import type { Agreement, Output } from "./messages";
import { isFloat } from "./numbers";

/** By a float's size, the relative difference that summing in another order can explain. */
const roundingLimits: Record<number, number> = { 2: 1e-2, 4: 1e-4, 8: 1e-10 };
const maxDetails = 8;

export interface Results {
  lanes: number;
  outputs: Output[];
  printed: string;
}

interface Difference {
  rounding: boolean;
  text: string;
}

export function compare(expected: Results, found: Results): Agreement {
  const other = `at ${counted(expected.lanes, "lane")}`;
  const differences = [
    ...expected.outputs.map((output, n) => compareOutput(output, found.outputs[n], other)),
    compareText(expected.printed, found.printed, other),
  ].flatMap((difference) => difference ?? []);
  if (differences.length === 0) return { verdict: "same", details: [] };
  return {
    verdict: differences.every(({ rounding }) => rounding) ? "rounding" : "differs",
    details: differences.slice(0, maxDetails).map(({ text }) => text),
  };
}

function compareText(expected: string, found: string, other: string): Difference | undefined {
  if (expected === found) return undefined;
  const [theirs, ours] = [expected.split("\n"), found.split("\n")];
  let n = 0;
  while (theirs[n] === ours[n]) n++;
  let column = 0;
  while (column < (ours[n]?.length ?? 0) && theirs[n]?.[column] === ours[n]?.[column]) column++;
  const start = Math.max(0, column - 40);
  const quote = (line?: string) =>
    line === undefined
      ? "missing"
      : `"${start ? "…" : ""}${line.slice(start, start + 80)}${line.length > start + 80 ? "…" : ""}"`;
  const text = `Printed line ${n + 1} is ${quote(ours[n])}, and ${quote(theirs[n])} ${other}.`;
  return { rounding: false, text };
}

function compareOutput(expected: Output, found: Output | undefined, other: string) {
  const { name, element } = expected;
  if (found?.bytes.length !== expected.bytes.length) {
    return { rounding: false, text: `${name} has another size ${other}, as varying data does.` };
  }
  if (sameBytes(expected.bytes, found.bytes)) return undefined;
  const [theirs, ours] = [new Rows(expected.bytes, element), new Rows(found.bytes, element)];
  let shown: { index: number; column: Column; rounding: boolean } | undefined;
  let count = 0;
  for (let index = 0; index < ours.count; index++) {
    for (const column of element.columns) {
      const [a, b] = [theirs.value(index, column), ours.value(index, column)];
      if (a === b || Object.is(a, b)) continue;
      count++;
      const rounding = isFloat(column) && isClose(Number(a), Number(b), column.size);
      if (!shown || (shown.rounding && !rounding)) shown = { index, column, rounding };
    }
  }
  if (!shown) return undefined;
  const { index, column, rounding } = shown;
  const [here, there] = [ours.text(index, column), theirs.text(index, column)];
  const total = counted(ours.count * element.columns.length, "value");
  const share = expected.single ? "" : ` It differs in ${exact(count)} of ${total}.`;
  const place = `${name}${indexLabel(expected, index)}${column.name}`;
  return { rounding, text: `${place} is ${here}, and ${there} ${other}.${share}` };
}

function indexLabel({ single, width, channels = 1 }: Output, index: number): string {
  if (single) return "";
  return width && channels === 1
    ? `[x ${index % width}, y ${Math.floor(index / width)}]`
    : `[${index}]`;
}

function isClose(a: number, b: number, size: number): boolean {
  return Math.abs(a - b) / Math.max(Math.abs(a), Math.abs(b)) <= (roundingLimits[size] ?? 0);
}
