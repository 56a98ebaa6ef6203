// Parses compile flags with the command line's own code, which is downloaded at the first need.

import { loadModule, loadWorkerScript, once } from "../download";
import type { Request } from "../protocol";
import type { ParseJob } from "./worker";

export interface ParsedFlags {
  /** The fields that the flags set. `emit` has the kind that `--target` names. */
  request?: Partial<Request>;
  error?: string;
}

const loadParser = once(async () => {
  const [parser, script] = await Promise.all([
    loadModule(new URL("flags.wasm", import.meta.url)),
    loadWorkerScript(new URL("flags-worker.js", import.meta.url)),
  ]);
  return { parser, worker: new Worker(script, { name: "flags" }) };
});

export async function parseFlags(text: string): Promise<ParsedFlags> {
  if (text.trim() === "") return { request: {} };
  const loaded = await loadParser().catch((error: Error) => error);
  if (loaded instanceof Error)
    return { error: `the parser could not be loaded: ${loaded.message}` };
  const { port1, port2: port } = new MessageChannel();
  const { promise, resolve } = Promise.withResolvers<ParsedFlags>();
  port1.onmessage = ({ data }) => resolve(data);
  loaded.worker.postMessage({ parser: loaded.parser, text, port } satisfies ParseJob, [port]);
  const { request, error } = await promise.finally(() => port1.close());
  const { files, main, ...fields } = request ?? {};
  return error === undefined ? { request: fields } : { error };
}
