// The npm package's entry point for bundlers.

import { fetchFile } from "../web/download";
import { compilerFactory } from "./compiler";

export const createCompiler = compilerFactory(async (address) =>
  (await fetchFile(new URL(address, location.href))).arrayBuffer(),
);
// Bundlers know this form, and copy the file that it names.
export const compile = createCompiler(new URL("../site/compiler.wasm", import.meta.url));
