// Stands in for the Call and Benchmark tabs, and loads them when one is first seen.

import type { Host } from "../call/session";
import type { Workbench } from "../call/workbench";
import type { CompilerClient } from "../compiler/client";
import { create } from "../dom";
import { listOtherOrigins } from "../links/origins";
import type { ComputePlan, Request, RunPlan } from "../protocol";
import type { Runner } from "../runner/runner";
import type { Emit } from "./events";
import { loadTab } from "./lazy";
import { site } from "./links";

/** The moment that is drawn when a frame is timed or compared. */
const frameSeconds = 1;

export class LazyWorkbench implements Host {
  readonly elements = { call: pane(), benchmark: pane() };
  private loaded?: Workbench;
  private program: Request = { files: {}, main: "" };
  /** Where the page has been allowed to fetch from, for this program. */
  private origins: string[] = [];

  constructor(
    readonly compiler: CompilerClient,
    private readonly runner: Runner,
    private readonly emit: Emit,
    readonly debugCall: Host["debugCall"],
  ) {
    const observer = new ResizeObserver(() => this.refresh());
    for (const element of Object.values(this.elements)) observer.observe(element);
    runner.loader.getUserFile = (region) => this.loaded?.call.fileFor(region);
  }

  compiling(request: Request): void {
    this.program = request;
    this.refresh();
  }

  ran(plan: RunPlan): void {
    this.origins = listOtherOrigins(plan.compute?.regions ?? [], site);
  }

  benchmark(): void {
    void this.load().then((workbench) => workbench?.benchmark.start());
  }

  stop(): void {
    this.loaded?.stop();
  }

  clear(): void {
    this.stop();
    this.loaded = undefined;
    this.origins = [];
    this.program = { files: {}, main: "" };
  }

  request = () => this.program;
  runAgain = () => this.emit({ kind: "run" });
  pause = () => this.emit({ kind: "pause" });

  frame() {
    const { size, controls } = this.runner;
    return { ...size, time: frameSeconds, inputs: controls.read(), restart: false };
  }

  async resources({ regions }: ComputePlan) {
    const unapproved = listOtherOrigins(regions, site).find(
      (origin) => !this.origins.includes(origin),
    );
    if (unapproved)
      throw new Error(`The program loads files from ${unapproved}. Let it run first.`);
    return this.runner.loader.load(regions);
  }

  refresh(): void {
    const { call, benchmark } = this.elements;
    if (!call.offsetParent && !benchmark.offsetParent) return;
    void this.load().then((workbench) => workbench?.refresh(call.offsetParent !== null));
  }

  getCall = async () => (await this.load())?.getCall();

  private async load(): Promise<Workbench | undefined> {
    const code = await loadTab(import("../call/workbench"), this.emit);
    if (code && !this.loaded) {
      this.loaded = new code.Workbench(this);
      this.elements.call.replaceChildren(this.loaded.call.element);
      this.elements.benchmark.replaceChildren(this.loaded.benchmark.element);
    }
    return this.loaded;
  }
}

function pane(): HTMLElement {
  return create("div", { className: "workbench-pane" });
}
