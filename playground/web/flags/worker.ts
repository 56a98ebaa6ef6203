// The worker that runs wasm/flags. An embed cannot run Go in its host page, whose globals that changes.

import "wasm_exec";

/** Defined by wasm/flags as it starts. */
declare const lanewiseParseFlags: (text: string) => string;

export interface ParseJob {
  parser: WebAssembly.Module;
  text: string;
  port: MessagePort;
}

let started: Promise<void> | undefined;

async function start(parser: WebAssembly.Module): Promise<void> {
  const go = new Go();
  void go.run(await WebAssembly.instantiate(parser, go.importObject));
}

self.onmessage = async ({ data: { parser, text, port } }: MessageEvent<ParseJob>) => {
  try {
    started ??= start(parser);
    await started;
    port.postMessage(JSON.parse(lanewiseParseFlags(text)));
  } catch (error) {
    started = undefined;
    port.postMessage({ error: `the parser failed: ${error}` });
  }
};
