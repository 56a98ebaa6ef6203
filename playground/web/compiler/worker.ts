// The worker that runs the compiler.

import "wasm_exec";
import type { CompileJob, CompileResponse } from "./messages";

/** Defined by the compiler as it starts. It returns nothing if Go's runtime dies. */
declare const lanewiseCompile: (request: string) => string | undefined;

let started: Promise<void> | undefined;

async function start(compiler: WebAssembly.Module): Promise<void> {
  const go = new Go();
  void go.run(await WebAssembly.instantiate(compiler, go.importObject));
}

async function compile(job: CompileJob): Promise<CompileResponse> {
  try {
    started ??= start(job.compiler);
    await started;
    const before = performance.now();
    const result = lanewiseCompile(job.request);
    if (result === undefined) return { crash: "The compiler exited without a result." };
    return { result, milliseconds: performance.now() - before };
  } catch (error) {
    return { crash: String(error) };
  }
}

self.onmessage = async (event: MessageEvent<CompileJob>) => {
  self.postMessage(await compile(event.data));
};
