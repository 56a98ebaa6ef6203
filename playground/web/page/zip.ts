// Reads and writes zip files. It is loaded at the first need.

import { strToU8, unzipSync, zipSync } from "fflate";

export interface ZipEntry {
  path: string;
  size: number;
  /** Inflates at most `size` bytes. */
  read(): Blob;
}

export function writeZip(files: Record<string, string | Uint8Array>): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === "string" ? strToU8(content) : content,
  ]);
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}

/** Lists the files in the order in which they are stored, and inflates none. */
export function listZip(zip: Uint8Array): ZipEntry[] {
  const entries: ZipEntry[] = [];
  unzipSync(zip, {
    filter({ name: path, originalSize: size }) {
      const inflate = () => unzipSync(zip, { filter: ({ name }) => name === path })[path] ?? [];
      if (!path.endsWith("/"))
        entries.push({ path, size, read: () => new Blob([new Uint8Array(inflate())]) });
      return false;
    },
  });
  return entries;
}
