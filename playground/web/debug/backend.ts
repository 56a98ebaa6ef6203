// Compiles for the Debug tab, in a worker that the page's own compiler never waits for.

import type { CallTask } from "../call/messages";
import type { Compiled, CompilerClient } from "../compiler/client";
import { loadModule, once } from "../download";
import { type ComputePlan, firstError, getProgram, type Request, type RunPlan } from "../protocol";
import type { Resources } from "../runner/messages";
import type { Runner } from "../runner/runner";
import type { Counting, Scene } from "./messages";

/** What the page gives the tab. */
export interface Host {
  compiler: CompilerClient;
  runner: Runner;
  request(): Request;
  resources(plan: ComputePlan): Promise<Resources>;
  pause(): void;
  /** Returns the call in the Call tab's form, or undefined if the program exports nothing. */
  getCall(): Promise<CallTask | undefined>;
}

export interface Instrumented {
  /** JSON, or the program for the debugger. */
  report: string;
  module: Uint8Array<ArrayBuffer>;
  plan?: RunPlan;
}

export const loadDebugger = once(() =>
  loadModule(new URL("debugger.wasm", import.meta.url)).catch((error: Error) => {
    throw new Error(`The debugger could not be downloaded: ${error.message}`);
  }),
);

export class Backend {
  private readonly compiler: CompilerClient;
  /** The builds of the program as it stands, by instrument. */
  private readonly builds = new Map<string, Promise<Compiled>>();
  /** Each build waits for the one before, and is not made if the program has changed by then. */
  private queue: Promise<unknown> = Promise.resolve();
  private request?: Request;
  /** Set if the Call tab's call is to run even though the program has a run plan. */
  prefersCall = false;

  constructor(readonly host: Host) {
    this.compiler = host.compiler.fork();
  }

  /** Takes up the program as it stands, and reports whether it is another than before. */
  update(): boolean {
    const request = getProgram(this.host.request());
    if (JSON.stringify(request) === JSON.stringify(this.request)) return false;
    this.request = request;
    this.builds.clear();
    return true;
  }

  async build(instrument: "steps" | "counts" | "gathers"): Promise<Instrumented> {
    if (this.request?.main.endsWith(".lir"))
      throw new Error("Only ISPC and Slang can be debugged, and not IR.");
    const building = this.builds.get(instrument) ?? this.compile(instrument);
    this.builds.set(instrument, building);
    const { result, module } = await building;
    if (result.fault) throw new Error(`The compiler failed: ${result.fault.split("\n")[0]}`);
    const error = firstError(result);
    if (error) throw new Error(`The program does not compile: ${error.message}.`);
    return { report: result.outputs.instrumented ?? "", module, plan: result.plan };
  }

  async counting(): Promise<{ counting: Counting; plan?: RunPlan }> {
    const { report, module, plan } = await this.build("counts");
    return { counting: { ...JSON.parse(report), module }, plan };
  }

  /**
   * Returns the Call tab's call, or the frame that is on the screen or, if `afresh`, a first frame
   * with the same inputs. It returns undefined if there is nothing to run.
   */
  async scene(plan: RunPlan | undefined, afresh: boolean): Promise<Scene | undefined> {
    const { runner } = this.host;
    const request = runner.shown();
    if (!plan || (this.prefersCall && !plan.compute)) {
      const call = await this.host.getCall();
      return call && { plan: {}, resources: [], request, call };
    }
    const resources = plan.compute ? await this.host.resources(plan.compute) : [];
    const keeps = !afresh && plan.compute?.picture !== undefined;
    return { plan, resources, request, snapshot: keeps ? await runner.snapshot() : undefined };
  }

  private compile(instrument: Request["instrument"]): Promise<Compiled> {
    const { request } = this;
    const built = this.queue.then(() => {
      if (!request || request !== this.request) throw new Error("The program has changed.");
      return this.compiler.compileAside({ ...request, instrument, emit: ["wasm"] });
    });
    this.queue = built.catch(() => {});
    return built;
  }
}
