// Reads the compiler's "signatures" output, which compiler/internal/emit/abi writes.

import type { Scalar } from "../protocol";

export interface Type {
  kind: "number" | "array" | "record" | "pointer" | "reference";
  size: number;
  /** Of a struct or an enum. */
  name?: string;
  scalar?: Scalar;
  values?: { name: string; value: number }[];
  /** A pointer to bytes of no known type has none. */
  elem?: Type;
  stride?: number;
  length?: number;
  readOnly?: boolean;
  fields?: Part[];
}

/** A parameter, a result or a field. */
export interface Part {
  name: string;
  type: Type;
  offset?: number;
  word?: "i32" | "i64" | "f32" | "f64";
  /** The word is the value's address. For a result, it is the first argument. */
  indirect?: boolean;
}

export interface Signature {
  name: string;
  parameters?: Part[];
  result?: Part;
}

export interface Signatures {
  exports: Signature[];
  lines: string;
}

/** Puts each type in the place of its index. */
export function readSignatures(text: string): Signatures {
  const { exports, types, lines }: Signatures & { types: Type[] } = JSON.parse(text);
  const resolve = (index: unknown) => types[index as number] as Type;
  for (const type of types) type.elem = resolve(type.elem);
  const parts = [
    ...types.flatMap(({ fields }) => fields ?? []),
    ...exports.flatMap(({ parameters = [], result }) => parameters.concat(result ?? [])),
  ];
  for (const part of parts) part.type = resolve(part.type);
  return { exports, lines };
}
