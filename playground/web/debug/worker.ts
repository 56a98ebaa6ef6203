// The worker that runs a debugging session, or makes one run for the heat map.

import "wasm_exec";
import { encodeCall } from "./call";
import { count, frozenPlan, locate } from "./counting";
import type { Job, Launch } from "./messages";

/** Defined by wasm/debugger as it starts. It returns nothing if Go's runtime dies. */
declare const lanewiseDebug: (order: string) => string | undefined;

let started: Promise<void> | undefined;

async function start(module: WebAssembly.Module): Promise<void> {
  const go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
}

function order(fields: object): unknown {
  return JSON.parse(lanewiseDebug(JSON.stringify(fields)) ?? '{"error":"It ran out of memory."}');
}

async function launch({ program, scene, pixel, ...job }: Launch): Promise<unknown> {
  started ??= start(job.debugger);
  await started;
  const target = pixel ? locate(scene, pixel.counting, pixel) : { plan: frozenPlan(scene) };
  const { width, height, time } = scene.request;
  const call = scene.call && encodeCall(scene.call);
  return order({ launch: { program, width, height, time, call, ...target } });
}

function work(job: Job): unknown {
  if (job.kind === "count") return count(job.scene, job.counting);
  return job.kind === "launch" ? launch(job) : order(job.command);
}

self.onmessage = async (event: MessageEvent<Job>) => {
  try {
    self.postMessage(await work(event.data));
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
