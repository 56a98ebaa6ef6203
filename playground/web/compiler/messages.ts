// The messages between the compiler's client and its worker.

export interface CompileJob {
  /** The compiler itself. A worker starts it on its first job. */
  compiler: WebAssembly.Module;
  request: string;
}

export type CompileResponse = { result: string; milliseconds: number } | { crash: string };
