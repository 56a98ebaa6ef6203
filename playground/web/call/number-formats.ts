// Rewrites a table's decimal commas, thousands separators, percentages and currency amounts as
// plain numbers.

import { readNumber } from "./numbers";
import type { TableRow } from "./table";

export function normalizeNumbers(rows: TableRow[], delimiter: string): void {
  const anyCell = (pattern: RegExp) =>
    rows.some(({ cells }) => cells.some((cell) => pattern.test(cell)));
  // "1,234" alone could be either, and then the delimiter indicates the locale.
  const decimalComma =
    anyCell(/^\W*(0,\d|[\d.\s]+,(\d{1,2}|\d{4,})(e[+-]?\d+)?\W*$|\d{4,},\d+\W*$|\d+\.\d{3},\d)/i) ||
    (delimiter === ";" && anyCell(/^\W*[\d\s]+,\d+\W*$/) && !anyCell(/\.(\d{1,2}|\d{4,})$/));
  const thousands = decimalComma
    ? /[.\u00a0\u202f'’](?=\d{3}(\D|$))/g
    : /[,\u00a0\u202f'’](?=\d{3}(\D|$))/g;
  for (const { cells } of rows) {
    for (const [n, cell] of cells.entries()) {
      if (/^-?\d*$/.test(cell) || (!decimalComma && /^[\d.-]*$/.test(cell))) continue;
      const plain = cell.replace(/\s*[$€£¥%]\s*/, "").replace(thousands, "");
      const number = (decimalComma ? plain.replace(",", ".") : plain).replace(/^\((.*)\)$/, "-$1");
      const value = readNumber(number);
      if (value === undefined) continue;
      cells[n] = cell.endsWith("%") ? (Number(value) / 100).toPrecision(15) : number;
    }
  }
}
