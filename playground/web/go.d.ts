// Types for Go's own wasm_exec.js, which build.sh bundles under the name "wasm_exec".

declare module "wasm_exec";
/** The script of vugu's renderer, bundled in the same way. */
declare module "vugu_renderer";

declare class Go {
  importObject: WebAssembly.Imports;
  /** Resolves when the Go program exits. */
  run(instance: WebAssembly.Instance): Promise<void>;
}
