// Relates an array's size and rows to a function's other arguments, and fits those to a file.

import { evaluate, findVariables, type Numbers, solve } from "./formulas";
import type { Contents } from "./messages";
import { isChannelCount, isHeight, isWidth } from "./names";

export interface Layout {
  /** The paths of the arguments that count columns and rows. A vector has only a width. */
  width?: string;
  height?: string;
  /** Formulas for the elements that a row uses, and for those from one row to the next. */
  rowLength: string;
  rowStride: string;
}

/** Finds the sides of an array by their names, where the compiler has found no rows. */
export function inferLayout(size: string): Layout {
  const sides = findVariables(size).filter((path) => !isChannelCount(path));
  const width = sides.find(isWidth) ?? sides.find((path) => !isHeight(path)) ?? sides[0];
  const others = sides.filter((path) => path !== width);
  const isProduct = !/[-+,]/.test(size);
  const height = others.find(isHeight) ?? (isProduct ? others[0] : undefined);
  return { width, height, rowLength: size, rowStride: size };
}

export function countElements(size: string, numbers: Numbers): number {
  const count = evaluate(size, numbers);
  if (!Number.isInteger(count)) throw new Error(`the size "${size}" is ${count}, not an integer`);
  return Math.max(count, 0);
}

/** Evaluates a formula for one row. */
function measureRow(formula: string, { width, height }: Layout, numbers: Numbers): number {
  return evaluate(
    formula,
    height && height !== width ? new Map(numbers).set(height, "1") : numbers,
  );
}

/** Returns the number of elements from one column to the next. */
export function countChannels(layout: Layout, numbers: Numbers): number {
  const { width = "", rowLength } = layout;
  const measure = (columns: number) =>
    measureRow(rowLength, layout, new Map(numbers).set(width, String(columns)));
  return Math.max(1, Math.round((measure(2048) - measure(1024)) / 1024));
}

/** Returns the number of pixels from one row to the next, if the array has rows. */
export function countColumns(layout: Layout, numbers: Numbers): number | undefined {
  if (!layout.height) return undefined;
  return Math.floor(measureRow(layout.rowStride, layout, numbers) / countChannels(layout, numbers));
}

export function findChannelVariable({ rowLength }: Layout): string | undefined {
  return findVariables(rowLength).find(isChannelCount);
}

/** Returns all arguments on which an array's size and rows depend. */
export function findSizeVariables(size: string, { rowLength }: Layout): string[] {
  return [...new Set([size, rowLength].flatMap(findVariables))];
}

/**
 * Returns the arguments at which an array has the `count` elements of a file, and its `shape` if
 * it has one. The arguments in `fixed` keep their values.
 */
export function fitToFile(
  size: string,
  layout: Layout,
  initial: Numbers,
  fixed: Set<string>,
  count: number,
  shape?: Contents["size"],
): Numbers {
  const { width, height, rowStride } = layout;
  let numbers = new Map(initial);
  const assign = (variable: string | undefined, value: number) => {
    if (variable && !fixed.has(variable)) numbers.set(variable, String(value));
  };
  const satisfy = (measure: (numbers: Numbers) => number, target: number, variables: string[]) => {
    for (const variable of variables.filter((path) => !fixed.has(path))) {
      if (measure(numbers) === target) return;
      const solution = solve(measure, numbers, variable, target);
      if (measure(solution) === target) numbers = solution;
    }
  };
  const measureSize = (numbers: Numbers) => evaluate(size, numbers);
  const isList = !shape || Math.min(shape.width, shape.height) === 1;
  if (isList && measureSize(numbers) === count) return numbers;
  // An image decides the number of channels, but a table has one element for each of its cells.
  const perCell = shape ? count / (shape.width * shape.height) : 1;
  if (shape?.isImage) assign(findChannelVariable(layout), perCell);
  if (shape && width && height) {
    assign(height, shape.height);
    assign(width, Math.ceil((shape.width * perCell) / countChannels(layout, numbers)));
    const strides = findVariables(rowStride).filter((path) => path !== width && path !== height);
    const measureStride = (numbers: Numbers) => measureRow(rowStride, layout, numbers);
    satisfy(measureStride, shape.width * perCell, [
      ...strides.filter((path) => !isChannelCount(path)),
      width,
    ]);
  }
  // With the file's own width, a size that is an overestimate must not cost the file's last row.
  const keepsShape = height && numbers.get(width ?? "") === String(shape?.width);
  const unknowns = findVariables(size).filter(
    (path) =>
      !isChannelCount(path) && !(height && path === width) && !(keepsShape && path === height),
  );
  const outermost = height ?? width;
  const rank = (path: string) => (path === outermost ? 0 : 1);
  satisfy(
    measureSize,
    count,
    unknowns.sort((a, b) => rank(a) - rank(b)),
  );
  return numbers;
}

/** Sets each argument that is only a row stride, and is not in `fixed`, so that rows are contiguous. */
export function fitStrides(layouts: Layout[], initial: Numbers, fixed: Set<string>): Numbers {
  const sides = layouts.flatMap(({ rowLength, height = "" }) => [
    height,
    ...findVariables(rowLength),
  ]);
  let numbers = initial;
  for (const layout of layouts) {
    const { width = "", rowStride } = layout;
    const stride = findVariables(rowStride).find(
      (path) => !sides.includes(path) && !fixed.has(path),
    );
    if (!stride) continue;
    const target = evaluate(width, numbers) * countChannels(layout, numbers);
    numbers = solve((numbers) => evaluate(rowStride, numbers), numbers, stride, target);
  }
  return numbers;
}
