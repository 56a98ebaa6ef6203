// Reads the links of Slang's own playground: `?target=NAME&code=PACKED`.

import { unpack } from "./packing";
import { formatVersion, type SharedProgram } from "./program";

export async function decodeSlangLink(code: string): Promise<SharedProgram> {
  const main = "main.slang";
  return { version: formatVersion, files: { [main]: await unpack(code) }, main };
}
