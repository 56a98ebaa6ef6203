// Describes a built site to its service worker. build.sh runs this in Node, with the site's directory,
// and the output becomes RELEASE in worker.ts.

import { createHash } from "node:crypto";
import { readDirectory } from "../../npm/directory";

const files = readDirectory(process.argv[2] ?? ".");
files.delete("service-worker.js");
files.delete("debugger.wasm"); // only those who use it download it
files.delete("compiler-ispc.wasm"); // worker.ts substitutes the full compiler for these two
files.delete("compiler-cpu.wasm");

const digests: Record<string, string> = {};
for (const [name, content] of files) {
  digests[name] = `sha256-${createHash("sha256").update(content).digest("base64")}`;
}
const id = createHash("sha256").update(JSON.stringify(digests)).digest("hex").slice(0, 16);
console.log(JSON.stringify({ id, digests }));
