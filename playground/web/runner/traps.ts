// Finds the source line at which a program trapped, from the offsets in the engine's stack trace.

const wasmFrame = /wasm-function\[\d+\]:(0x[0-9a-f]+)/g;

/** Returns "FILE:LINE:COLUMN: " for the innermost frame that is not the library's, or "". */
export function findTrapPosition(error: unknown, lines: string): string {
  const rows = [...lines.matchAll(/^(\d+) ?(.*)$/gm)].reverse();
  for (const [, offset] of ((error as Error).stack ?? "").matchAll(wasmFrame)) {
    const position = rows.find((row) => Number(row[1]) <= Number(offset))?.[2];
    if (position) return `${position}: `;
  }
  return "";
}
