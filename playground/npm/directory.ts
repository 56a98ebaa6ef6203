// Reads a built site in Node.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** Returns every file below a directory, in order, by its slash-separated name. */
export function readDirectory(directory: string): Map<string, Buffer> {
  const names = readdirSync(directory, { recursive: true, encoding: "utf8" }).sort();
  return new Map(
    names
      .filter((name) => statSync(join(directory, name)).isFile())
      .map((name) => [name.replaceAll(sep, "/"), readFileSync(join(directory, name))]),
  );
}
