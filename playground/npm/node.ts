// The npm package's entry point in Node.

import { readFile } from "node:fs/promises";
import { compilerFactory } from "./compiler";

export const createCompiler = compilerFactory((path) => readFile(path));
export const compile = createCompiler(new URL("../site/compiler.wasm", import.meta.url));
