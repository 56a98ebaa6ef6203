// Runs the compiler on the caller's own thread. index.d.ts documents the API.

import "wasm_exec";
import { decodeBase64 } from "../web/encodings";
import type { Request, Result } from "../web/protocol";
import { goScope } from "./scope";

type Source = URL | string | BufferSource | WebAssembly.Module;
type Instance = NonNullable<typeof goScope.lanewiseCompile>;

/** Makes the API for a platform, which knows how to read a file. */
export function compilerFactory(read: (address: URL | string) => Promise<BufferSource>) {
  async function load(source: Source): Promise<WebAssembly.Module> {
    if (typeof source === "string" || source instanceof URL) return load(await read(source));
    return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
  }
  return (source: Source) => compilerFrom(() => load(source));
}

function compilerFrom(load: () => Promise<WebAssembly.Module>) {
  let module: WebAssembly.Module | undefined;
  let instance: Instance | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function compileNow(request: string) {
    module ??= await load();
    instance ??= await start(module);
    try {
      return decode(instance(request));
    } catch (error) {
      // After a stack overflow Go's runtime cannot be trusted, even if it still responds.
      instance = undefined;
      return { ok: false, diagnostics: [], outputs: {}, fault: String(error) };
    }
  }

  return async (request: Request) => {
    const text = JSON.stringify({ ...request });
    const result = queue.then(() => compileNow(text));
    queue = result.catch(() => {});
    return result;
  };
}

async function start(module: WebAssembly.Module): Promise<Instance> {
  const go = new (goScope.Go as typeof Go)();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  return goScope.lanewiseCompile as Instance;
}

function decode(response: string | undefined) {
  if (response === undefined) throw new Error("The compiler exited without a response.");
  const result: Result = JSON.parse(response);
  const { wasm } = result.outputs;
  return wasm ? { ...result, outputs: { ...result.outputs, wasm: decodeBase64(wasm) } } : result;
}
