// Derives an array's size and layout from the access ranges of compiler/internal/ranges.

import { findVariables } from "./formulas";
import { isChannelCount, isWindowSize } from "./names";
import {
  divide,
  estimate,
  formatPolynomial,
  getFactors,
  getSymbols,
  type Polynomial,
} from "./polynomials";
import { inferLayout, type Layout } from "./sizes";

/** An index that stays below `count`, and moves the address by `stride` bytes. */
interface Dimension {
  count: Polynomial | null;
  stride: Polynomial | null;
}

/** A pointer or symbol is a parameter's name, or "POINTER@OFFSET" for a value in memory. */
export interface Access {
  pointer: string;
  isWrite: boolean;
  /** The highest byte offset at which the access starts, if that is known. */
  last: Polynomial | null;
  size: number;
  dimensions: Dimension[] | null;
}

export interface Extent {
  /** A formula for the number of elements. */
  size: string;
  layout: Layout;
  /** False if there are also accesses with no known bound. */
  isComplete: boolean;
}

/** A dimension whose stride is in elements. */
type Axis = { count: Polynomial; stride: Polynomial };

/** `paths` has the argument for each symbol that the form can set. */
export function findExtent(
  accesses: Access[],
  elementSize: number,
  paths: Map<string, string>,
): Extent | undefined {
  const isKnown = (polynomial: Polynomial | null): polynomial is Polynomial =>
    polynomial !== null && getSymbols(polynomial).every((symbol) => paths.has(symbol));
  const candidates = accesses.flatMap(({ last, size, dimensions }) => {
    if (!isKnown(last)) return [];
    const axes = (dimensions ?? []).flatMap(({ count, stride }) =>
      isKnown(count) && isKnown(stride) ? { count, stride: divide(stride, elementSize) } : [],
    );
    const end = { ...last, "": (last[""] ?? 0) + Math.max(size, elementSize) };
    const sorted = mergeAxes(axes);
    return { axes: sorted, length: roundToRows(divide(end, elementSize), sorted) };
  });
  candidates.sort((a, b) => estimate(b.length) - estimate(a.length));
  const [largest] = candidates;
  if (!largest) return undefined;
  // A bound adds nothing to a larger one that has all its symbols.
  const lengths: Polynomial[] = [];
  for (const { length } of candidates) {
    const covers = (larger: Polynomial) =>
      getSymbols(length).every((symbol) => getSymbols(larger).includes(symbol));
    if (!lengths.some(covers)) lengths.push(length);
  }
  const format = (polynomial: Polynomial) => formatPolynomial(polynomial, paths);
  const size =
    lengths.length > 1 ? `max(${lengths.map(format).join(", ")})` : format(largest.length);
  const layout = findLayout(largest.axes, size, format) ?? inferLayout(size);
  return { size, layout, isComplete: candidates.length === accesses.length };
}

/** Keeps the longest axis of each stride, innermost first. */
function mergeAxes(axes: Axis[]): Axis[] {
  const shortestFirst = axes.toSorted((a, b) => estimate(a.count) - estimate(b.count));
  const byStride = new Map(shortestFirst.map((axis) => [JSON.stringify(axis.stride), axis]));
  return [...byStride.values()].sort((a, b) => estimate(a.stride) - estimate(b.stride));
}

/** Rounds a length up to a multiple of the outermost stride: whole pixels, or whole rows. */
function roundToRows(length: Polynomial, axes: Axis[]): Polynomial {
  const [[rowProduct = "", rowScale = 0] = [], ...others] = Object.entries(
    axes.at(-1)?.stride ?? {},
  );
  if (others.length > 0 || rowScale === 0) return length;
  if (rowProduct === "") {
    const constant = Math.floor(length[""] ?? 0);
    return rowScale > 1 ? { ...length, "": rowScale * Math.ceil(constant / rowScale) } : length;
  }
  const withinRow = axes
    .slice(0, -1)
    .flatMap(({ count, stride }) => [count, stride].flatMap(getSymbols));
  const isPartialRow = ([product]: [string, number]) =>
    !getFactors(rowProduct).every((symbol) => getFactors(product).includes(symbol)) &&
    getFactors(product).every((symbol) =>
      [...withinRow, ...getFactors(rowProduct)].includes(symbol),
    );
  const terms = Object.entries(length);
  const partialRow = estimate(Object.fromEntries(terms.filter(isPartialRow)));
  const extraRows = Math.ceil((length[rowProduct] ?? 0) / rowScale);
  if (extraRows >= 0 && partialRow > 0) return length;
  // A stencil that skips the last rows still gets the whole image.
  const rounded = terms.filter((term) => !isPartialRow(term));
  return { ...Object.fromEntries(rounded), [rowProduct]: rowScale * Math.max(extraRows, 0) };
}

/** Returns nothing if the axes do not tell the sides apart, as for one index below width * height. */
function findLayout(
  axes: Axis[],
  size: string,
  format: (polynomial: Polynomial) => string,
): Layout | undefined {
  const findSides = ({ count }: Axis) =>
    findVariables(format(count)).filter((path) => !isChannelCount(path) && !isWindowSize(path));
  const [columns, rows] = axes.filter((axis) => findSides(axis).length > 0);
  if (!columns) return undefined;
  const [width, otherSide] = findSides(columns);
  if (!rows) return otherSide ? undefined : { width, rowLength: size, rowStride: size };
  return {
    width,
    height: findSides(rows)[0],
    rowLength: `(${format(columns.count)}) * (${format(columns.stride)})`,
    rowStride: format(rows.stride),
  };
}
