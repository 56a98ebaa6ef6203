// Sees an element of an array as a row of numbers, whichever language laid it out.

import type { Region } from "../protocol";
import { sizeOf } from "../runner/scalars";
import { load, type Numeric, spell } from "./numbers";
import type { Type } from "./signatures";

/** The most that the arrays of one call, or the contents of one file, may take. */
export const maxBytes = 256 << 20;
const maxColumns = 4096;

export interface Column extends Numeric {
  /** What follows the element's name, such as ".position[2]". */
  name: string;
  offset: number;
}

export interface Element {
  /** The type's name. */
  label: string;
  stride: number;
  columns: Column[];
  /** Its numbers are of types that are not known, so the columns are its 32-bit words. */
  mixed?: boolean;
}

/** A pointer inside an element. */
export interface Link {
  name: string;
  offset: number;
  type: Type;
}

export const byte: Type = { kind: "number", scalar: "uint8", size: 1 };

export function labelOf(type: Type): string {
  if (type.kind === "number" || type.kind === "record") return type.name ?? type.scalar ?? "";
  const elem = type.elem ? labelOf(type.elem) : "void";
  if (type.kind === "array") return elem.replace(/\[|$/, `[${type.length ?? 0}]$&`);
  return `${elem} ${type.kind === "pointer" ? "*" : "&"}`;
}

export function flatten(type: Type, stride = type.size): { element: Element; links: Link[] } {
  const columns: Column[] = [];
  const links: Link[] = [];
  const visit = (type: Type, name: string, offset: number) => {
    const { scalar, size, values, elem = byte, length = 0, stride = 0 } = type;
    if (scalar) {
      columns.push({ name, offset, scalar, size, values });
    } else if (type.kind === "array") {
      for (let n = 0; n < length && columns.length + links.length < maxColumns; n++) {
        visit(elem, `${name}[${n}]`, offset + n * stride);
      }
    } else if (type.kind === "record") {
      for (const field of type.fields ?? []) {
        visit(field.type, `${name}.${field.name}`, offset + (field.offset ?? 0));
      }
    } else {
      links.push({ name, offset, type });
    }
  };
  visit(type, "", 0);
  return { element: { label: labelOf(type), stride, columns }, links };
}

/** The element of a Slang buffer or texture. */
export function elementIn({
  scalar: known,
  elementSize: stride,
  kind,
  components,
}: Region): Element {
  if (components) {
    const columns = components.map(({ path, offset, scalar }) => ({
      name: path,
      offset,
      scalar,
      size: sizeOf(scalar),
    }));
    return { label: `${stride}-byte struct`, stride, columns };
  }
  const scalar = known ?? (stride % 4 ? "uint8" : "uint32");
  const size = sizeOf(scalar);
  const length = Math.min(Math.floor(stride / size), maxColumns);
  const nameOf = (n: number) => (kind === "texture" ? `.${"rgba"[n]}` : `[${n}]`);
  const columns = Array.from({ length }, (_, n) => ({
    name: length > 1 ? nameOf(n) : "",
    offset: n * size,
    scalar,
    size,
  }));
  const mixed = !known && length > 1;
  const label = mixed ? `${stride} bytes` : length > 1 ? `${scalar}[${length}]` : scalar;
  return { label, stride, columns, mixed };
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The elements of an array, for reading. */
export class Rows {
  readonly count: number;
  private readonly view: DataView;

  constructor(
    bytes: Uint8Array,
    private readonly element: Element,
  ) {
    this.view = viewOf(bytes);
    this.count = Math.floor(bytes.length / Math.max(element.stride, 1));
  }

  value(index: number, column: Column) {
    return load(this.view, index * this.element.stride + column.offset, column);
  }

  text(index: number, column: Column): string {
    return spell(this.value(index, column), column);
  }
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let n = 0; n < a.length; n++) if (a[n] !== b[n]) return false;
  return true;
}
