// Encodes an array that a call has left as a file.

import { encode } from "fast-png";
import Papa from "papaparse";
import { Rows } from "./element";
import type { Exported } from "./messages";

export function encodeFile(exported: Exported): Uint8Array<ArrayBuffer> {
  if (exported.format === "png") return new Uint8Array(encode(exported.image));
  const { name, bytes, element, width, channels = 1 } = exported.output;
  const rows = new Rows(bytes, element);
  const { columns } = element;
  // An array of scalars with rows is written as a matrix, and any other with headings.
  const isMatrix = width !== undefined && width > 0 && columns.length === 1;
  const elementsPerLine = isMatrix ? width * channels : 1;
  const lines = isMatrix ? [] : [columns.map((column) => column.name.replace(/^\./, "") || name)];
  for (let first = 0; first < rows.count; first += elementsPerLine) {
    const length = Math.min(elementsPerLine, rows.count - first);
    const elements = Array.from({ length }, (_, n) =>
      columns.map((column) => rows.text(first + n, column)),
    );
    lines.push(elements.flat());
  }
  return new TextEncoder().encode(`${Papa.unparse(lines, { newline: "\n" })}\n`);
}
