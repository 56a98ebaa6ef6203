// The npm package's API. The build copies protocol.d.ts from web/protocol.gen.d.ts.

import type * as protocol from "./protocol.js";

export type * from "./protocol.js";

export interface Outputs extends Omit<protocol.Outputs, "wasm"> {
  /** The module, ready for `WebAssembly.instantiate`. */
  wasm?: Uint8Array<ArrayBuffer>;
}

export interface Result extends Omit<protocol.Result, "outputs"> {
  outputs: Outputs;
}

/**
 * Compiles a program on the caller's thread. The first call loads the compiler.
 *
 * Errors in the program or the request come back as diagnostics. The promise is rejected only if
 * the compiler cannot be loaded, and then the next call tries again.
 */
export function compile(request: protocol.Request): Promise<Result>;

/**
 * Returns a `compile` that takes "lanewise/compiler.wasm" from elsewhere: an address (in Node, a
 * path), its bytes, or the compiled module.
 */
export function createCompiler(
  source: URL | string | BufferSource | WebAssembly.Module,
): typeof compile;

/**
 * The options of "lanewise/vite" and "lanewise/esbuild": the compiler's settings for every imported
 * file. `includeDirs` are relative to the project's root.
 */
export interface PluginOptions extends Omit<protocol.Request, "files" | "main" | "link" | "emit"> {
  /** Writes `blur.d.ispc.ts` beside `blur.ispc`, for TypeScript's `allowArbitraryExtensions`. */
  declarations?: boolean;
}
