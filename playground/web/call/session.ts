// What the Call and Benchmark tabs need from the page, and their way to the compiler and a worker.

import type { CompilerClient } from "../compiler/client";
import { loadWorkerScript } from "../download";
import { type ComputePlan, failureOf, getProgram, type Request, type RunPlan } from "../protocol";
import type { FrameRequest, Resources } from "../runner/messages";
import type { BoundsReport } from "./bounds";
import type { Orders, Report } from "./messages";
import { readSignatures, type Signatures } from "./signatures";

export type DebugTool = "debugger" | "heat map";

export interface Host {
  compiler: CompilerClient;
  /** The program as it stands. */
  request(): Request;
  /** The image's size, and the values of the program's controls. */
  frame(): FrameRequest;
  resources(plan: ComputePlan): Promise<Resources>;
  runAgain(): void;
  /** Holds an animation, which would compete for the processor. */
  pause(): void;
  /** Opens the Debug tab on the call in the form. */
  debugCall(tool: DebugTool, hasRunPlan: boolean): void;
}

export interface Build extends Signatures {
  request: Request;
  module: Uint8Array<ArrayBuffer>;
  plan?: RunPlan;
  /** The bounds-checking build, if it was requested and the program has exports. */
  bounds?: BoundsReport & { module: Uint8Array<ArrayBuffer> };
}

export async function build(host: Host, request: Request): Promise<Build> {
  const emit: Request["emit"] = ["wasm", "signatures"];
  const { result, module } = await host.compiler.compileAside({ ...request, emit });
  if (!result.ok) throw new Error(failureOf(result));
  return { ...readSignatures(result.outputs.signatures ?? ""), request, module, plan: result.plan };
}

export async function buildWithBounds(host: Host, request: Request): Promise<Build> {
  const built = await build(host, request);
  if (built.exports.length === 0) return built;
  const program = { ...getProgram(request), run: false, runtimeChecks: false };
  const instrumented: Request = { ...program, instrument: "bounds", emit: ["wasm"] };
  const { result, module } = await host.compiler.compileAside(instrumented);
  if (!result.ok) return built;
  return { ...built, bounds: { ...JSON.parse(result.outputs.instrumented ?? ""), module } };
}

/** Gives an order to a worker of its own, which the signal ends. */
export async function order<Kind extends keyof Orders>(
  kind: Kind,
  input: Orders[Kind][0],
  signal?: AbortSignal,
  onNews?: (text: string) => void,
): Promise<Orders[Kind][1]> {
  const script = await loadWorkerScript(new URL("call-worker.js", import.meta.url));
  signal?.throwIfAborted();
  const worker = new Worker(script, { name: kind });
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = (event) => reject(new Error(event.message || "Its worker died."));
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if (data.kind === "news") onNews?.(data.text);
        else if (data.kind === "done") resolve(data.answer as Orders[Kind][1]);
        else reject(new Error(data.message));
      };
      worker.postMessage({ kind, input });
    });
  } finally {
    worker.onmessage = null;
    worker.terminate();
  }
}
