// What Go's runtime sees in place of `globalThis`. Its wasm_exec.js defines `Go`, `fs`, `process`
// and `path` there, which a library must not do to the program that imports it.

export const goScope: {
  Go?: typeof Go;
  lanewiseCompile?: (request: string) => string | undefined;
  [name: string]: unknown;
} = { Array, Date, Object, TextDecoder, TextEncoder, Uint8Array, crypto, performance };
