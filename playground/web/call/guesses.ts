// Makes the rows of a function's form, with arguments for which it will do something. Array sizes
// come from the compiler's access ranges, and other values from the parameters' names.

import { byte, type Element, flatten, labelOf } from "./element";
import { type Access, findExtent } from "./extents";
import { findVariables } from "./formulas";
import type { Fill } from "./messages";
import {
  findNamedDefault,
  getDefaultValue,
  getWords,
  isChannelCount,
  isCount,
  isHeight,
  isOutput,
  isStride,
  isWidth,
} from "./names";
import { isFloat, type Numeric } from "./numbers";
import { getSymbols } from "./polynomials";
import type { Signature, Type } from "./signatures";
import { findSizeVariables, fitStrides, inferLayout, type Layout } from "./sizes";

export interface NumberSlot {
  kind: "number";
  path: string;
  label: string;
  type: Numeric;
  text: string;
}

export interface ArraySlot {
  kind: "array";
  path: string;
  label: string;
  element: Element;
  /** A formula of the number slots, such as "width * height". */
  size: string;
  layout: Layout;
  /** The size is only copied from another array, so only an image may change its arguments. */
  isBorrowed: boolean;
  /** The type fixes the size. */
  fixed: boolean;
  fill: Fill;
  values: string;
}

/** One row of a form. */
export type Slot = NumberSlot | ArraySlot;

/** Where a value is, in the terms of `Access`: in a parameter, or at an offset from a pointer. */
interface Location {
  base: string;
  offset?: number;
}

const getSymbol = ({ base, offset }: Location) =>
  offset === undefined ? base : `${base}@${offset}`;

/** As many fields as the compiler allows in one struct. */
export const maxSlots = 20_000;
const defaultLength = "1000";

/** `singles` are the pointers that lead to one value. It stops at the first slot past `maxSlots`. */
export function guessForm(signature: Signature, accesses: Access[]) {
  const builder = new FormBuilder(accesses);
  for (const { name, type, indirect } of signature.parameters ?? []) {
    builder.visit(type, name, { base: name, offset: indirect ? 0 : undefined }, []);
  }
  builder.chooseSizes();
  builder.chooseSizeArguments();
  return { slots: builder.slots, singles: builder.singles };
}

class FormBuilder {
  readonly slots: Slot[] = [];
  readonly singles = new Set<string>();
  private readonly integers: NumberSlot[] = [];
  /** The path of each integer that the function does not write, by its symbol. */
  private readonly paths = new Map<string, string>();
  /** The arrays whose types do not fix their sizes, with their accesses. */
  private readonly arrays = new Map<ArraySlot, Access[]>();

  constructor(private readonly accesses: Access[]) {}

  /** `within` has the structs that led here. A pointer back to one of them stays NULL. */
  visit(type: Type, path: string, location: Location, within: Type[]): void {
    const { elem = byte, kind } = type;
    if (this.slots.length > maxSlots || within.includes(elem)) return;
    const symbol = getSymbol(location);
    const accesses = this.accesses.filter(({ pointer }) => pointer === symbol && kind !== "array");
    if (kind === "number") {
      this.addNumber(type, path, location);
    } else if (kind === "record") {
      for (const { name, type: member, offset = 0 } of type.fields ?? []) {
        const sum = location.offset === undefined ? undefined : location.offset + offset;
        this.visit(member, `${path}.${name}`, { ...location, offset: sum }, [...within, type]);
      }
    } else if (kind === "reference" || (kind === "pointer" && isSingle(type, accesses))) {
      this.singles.add(path);
      this.visit(elem, path, { base: symbol, offset: 0 }, within);
    } else {
      this.addArray(type, path, accesses, within);
    }
  }

  private addNumber(type: Type, path: string, location: Location): void {
    const numeric = type as Numeric;
    const text = getDefaultValue(path, numeric);
    const slot: NumberSlot = { kind: "number", path, label: labelOf(type), type: numeric, text };
    this.slots.push(slot);
    if (!numeric.scalar.includes("int") || numeric.values || path.includes("[")) return;
    if (numeric.size > 1) this.integers.push(slot);
    const isWritten = this.accesses.some(
      ({ pointer, isWrite, last }) =>
        isWrite && pointer === location.base && (last?.[""] ?? 0) === location.offset,
    );
    if (!isWritten) this.paths.set(getSymbol(location), path);
  }

  private addArray(type: Type, path: string, accesses: Access[], within: Type[]): void {
    const { elem = byte, length = 0 } = type;
    const { element, links } = flatten(elem, type.stride);
    const fixed = type.kind === "array";
    const writeCount = accesses.filter(({ isWrite }) => isWrite).length;
    const isReadOnly = type.readOnly || (accesses.length > 0 && writeCount === 0);
    const isWriteOnly = writeCount > 0 && writeCount === accesses.length;
    const isShort =
      fixed &&
      length <= 4 &&
      element.columns.length === 1 &&
      !!elem.scalar &&
      elem.scalar !== "bool" &&
      !elem.values;
    const inputFill = isShort ? "values" : element.columns.length > 1 ? "random" : "index";
    const size = fixed ? String(length) : links.length > 0 ? "4" : "";
    const slot: ArraySlot = {
      kind: "array",
      path,
      label: fixed ? labelOf(type) : element.label.replace(/\[|$/, "[]$&"),
      element,
      size,
      layout: inferLayout(size),
      isBorrowed: false,
      fixed,
      fill: !isReadOnly && (isWriteOnly || isOutput(path)) ? "zeros" : inputFill,
      values: ["1", "2", "3", "4"].slice(0, isShort ? length : 3).join(", "),
    };
    this.slots.push(slot);
    if (!size) this.arrays.set(slot, accesses);
    for (const link of links) {
      const linkPath = `${path}[]${link.name}`;
      this.visit(link.type, linkPath, { base: linkPath }, [...within, elem]);
    }
  }

  chooseSizes(): void {
    for (const [slot, accesses] of this.arrays) {
      const extent = findExtent(accesses, slot.element.stride, this.paths);
      if (extent && (extent.isComplete || findVariables(extent.size).length > 0)) {
        [slot.size, slot.layout] = [extent.size, extent.layout];
      }
    }
    const bounded = [...this.arrays.keys()].filter(({ size }) => size);
    for (const slot of this.arrays.keys()) if (!slot.size) this.guessSize(slot, bounded);
  }

  /** For an array whose indices come from data, or that is accessed through a moving pointer. */
  private guessSize(slot: ArraySlot, bounded: ArraySlot[]): void {
    const used = bounded.flatMap(({ size, layout }) => findSizeVariables(size, layout));
    const stem = new RegExp(`(^|_)${getWords(slot.path).replace(/s$/, "")}s?(_|$)`);
    const isOwn = (path: string) => stem.test(getWords(path));
    const paths = this.integers.map(({ path }) => path);
    const counts = this.integers
      .filter(({ path, type }) => isCount(path) && !findNamedDefault(path, type))
      .map(({ path }) => path);
    const [width, height, channels] = [isWidth, isHeight, isChannelCount].map((is) =>
      paths.find(is),
    );
    const ownCount = counts.find(isOwn);
    if (width && height && !ownCount) {
      const strides = paths.filter(isStride);
      const stride =
        strides.find(isOwn) ?? strides.find((path) => !used.includes(path)) ?? strides[0];
      const rowLength = channels ? `${width} * ${channels}` : width;
      slot.size = `${stride ?? rowLength} * ${height}`;
      slot.layout = { width, height, rowLength, rowStride: stride ?? rowLength };
    } else {
      const model = bounded.find(({ layout }) => layout.width);
      slot.size =
        ownCount ?? counts.find((path) => !used.includes(path)) ?? model?.size ?? defaultLength;
      slot.layout = inferLayout(slot.size);
    }
    slot.isBorrowed = !ownCount && findVariables(slot.size).some((path) => used.includes(path));
  }

  /** Gives the integers that are sizes values at which a call is quick, and has something to show. */
  chooseSizeArguments(): void {
    const arrays = [...this.arrays.keys()];
    const free = this.integers.filter(({ path, type }) => !findNamedDefault(path, type));
    const isImage = [isWidth, isHeight].every((isSide) => free.some(({ path }) => isSide(path)));
    const isSide = (path: string) => isWidth(path) || isHeight(path);
    const countFree = ({ size }: ArraySlot) =>
      free.filter(({ path }) => findVariables(size).includes(path)).length;
    for (const slot of free) {
      const { path } = slot;
      const users = arrays.filter(({ size, layout }) =>
        findSizeVariables(size, layout).includes(path),
      );
      const grids = users.filter(({ layout }) => layout.height);
      if (grids.some((array) => countFree(array) > 2)) slot.text = "32";
      else if (isImage ? isSide(path) : grids.length > 0) slot.text = "256";
      else if (isCount(path)) slot.text = arrays.length > 0 ? defaultLength : "10";
      else if (users.length > 0 && grids.length === 0) slot.text = isImage ? "16" : defaultLength;
    }
    const numbers = this.slots.filter((slot) => slot.kind === "number");
    const layouts = arrays.map(({ layout }) => layout);
    const fitted = fitStrides(
      layouts,
      new Map(numbers.map(({ path, text }) => [path, text])),
      new Set(),
    );
    for (const slot of numbers) slot.text = fitted.get(slot.path) ?? slot.text;
    for (const array of arrays) {
      const isFloats = array.element.columns.every(isFloat);
      if (isImage && isFloats && array.fill === "index") array.fill = "random";
    }
  }
}

/** Reports whether a pointer is only used to access its first element. */
function isSingle({ elem }: Type, accesses: Access[]): boolean {
  if (elem?.kind !== "record" && elem?.kind !== "number") return false;
  if (accesses.length === 0) return flatten(elem).links.length > 0;
  const isInFirst = ({ last, size }: Access) =>
    last !== null && getSymbols(last).length === 0 && (last[""] ?? 0) + size <= elem.size;
  return accesses.every(isInFirst);
}
