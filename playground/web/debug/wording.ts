// Words and numbers for the Debug tab.

import { button } from "../dom";
import type { Place } from "../protocol";

/** Shows a position in the editor, and words it for a link. */
export interface Places {
  reveal(place: Place): void;
  label(place: Place): string;
}

export function placeLink(places: Places, place: Place): HTMLElement {
  return button(places.label(place), () => places.reveal(place), { className: "link" });
}

/** Such as "Lanes 0, 2–5". */
export function nameLanes(lanes: number[]): string {
  const runs: string[] = [];
  for (const [n, lane] of lanes.entries()) {
    if (lanes[n - 1] !== lane - 1) runs.push(String(lane));
    else if (lanes[n + 1] !== lane + 1) runs.push(`${runs.pop()}–${lane}`);
  }
  return `${lanes.length > 1 ? "Lanes" : "Lane"} ${runs.join(", ")}`;
}

const minDigits = 5;
const maxDigits = 17;

/** Rounds a row's floats to the fewest significant digits at which different values still differ. */
export function abbreviateCells(cells: string[]): string[] {
  const distinctCount = new Set(cells).size;
  for (let digits = minDigits; digits <= maxDigits; digits++) {
    const labels = cells.map((cell) => roundFloat(cell, digits));
    if (new Set(labels).size === distinctCount) return labels;
  }
  return cells;
}

function roundFloat(cell: string, digits: number): string {
  if (!/^-?\d+(\.\d+(e[+-]\d+)?|e[+-]\d+)$/.test(cell)) return cell;
  const [value, magnitude] = [Number(cell), Math.abs(Number(cell))];
  if (magnitude < 1e-3 || magnitude >= 1e9) {
    return Number(value.toPrecision(digits)).toExponential().replace("+", "");
  }
  // The integer part is never rounded, and a fraction keeps its point.
  const decimals = Math.max(digits - Math.trunc(magnitude).toString().length, 0);
  return Number.isInteger(value) || cell.length <= digits + 2
    ? String(value)
    : value.toFixed(Math.max(decimals, 1));
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const brief = (count: number) => compact.format(count);
