// Draws one arrangement of bytes as rows of colored fields.

import { create } from "../dom";
import type { Form, Span } from "../protocol";

/** A field with more parts than this, or with parts of fewer bytes, is drawn undivided. */
const [maxParts, leastPartSize] = [64, 4];
/** A field that fills more rows than this has its middle left out. */
const maxRowsInOneField = 3;

interface Cell {
  offset: number;
  size: number;
  label: string;
  span?: Span;
}

/** `hueOf` gives a field the same color in every form. Bytes that no field has are `spare`. */
export function drawBytes(
  form: Form,
  rowBytes: number,
  spare: string,
  hueOf: (span: Span) => number,
): HTMLElement {
  const grid = create("div", {
    className: "bytes",
    role: "img",
    ariaLabel: `${form.title}, as bytes`,
  });
  grid.style.setProperty("--row-bytes", String(rowBytes));
  for (const { offset, size, label, span } of cellsOf(form, spare)) {
    const end = offset + size;
    for (let at = offset; at < end;) {
      if (at % rowBytes === 0) grid.append(create("span", { className: "offset" }, String(at)));
      const width = Math.min(end - at, rowBytes - (at % rowBytes));
      const isLong = at > offset && end - at > maxRowsInOneField * rowBytes;
      const piece = create(
        "span",
        { className: span ? (span.tag ? "tag" : "field") : "spare" },
        isLong ? "⋯" : label,
      );
      piece.style.gridColumn = `span ${width}`;
      if (span) piece.style.setProperty("--hue", String(hueOf(span)));
      piece.title = `${span ? `${span.name}: ${span.type}` : label}, bytes ${offset} to ${end - 1}`;
      grid.append(piece);
      at = isLong ? end - 1 - ((end - 1) % rowBytes) : at + width;
    }
  }
  return grid;
}

function cellsOf({ spans = [], size, partial }: Form, spare: string): Cell[] {
  const cells: Cell[] = [];
  let end = 0;
  const fillTo = (offset: number, label: string) => {
    if (offset > end) cells.push({ offset: end, size: offset - end, label });
  };
  for (const span of spans) {
    fillTo(span.offset, spare);
    cells.push(...partsOf(span));
    end = Math.max(end, span.offset + span.size);
  }
  fillTo(size, partial ? "more fields" : spare);
  return cells;
}

function partsOf(span: Span): Cell[] {
  const { name, offset, size, count, value } = span;
  const each = size / count;
  if (count < 2) return [{ offset, size, label: value ? `${name} = ${value}` : name, span }];
  if (count > maxParts || each < leastPartSize || !Number.isInteger(each)) {
    return [{ offset, size, label: `${name} × ${count}`, span }];
  }
  const subscript = (n: number) =>
    String(n).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)] ?? "");
  return Array.from({ length: count }, (_, n) => ({
    offset: offset + n * each,
    size: each,
    label: name + subscript(n),
    span,
  }));
}
