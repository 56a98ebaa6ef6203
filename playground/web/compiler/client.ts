// Compiles in a worker, one request at a time, and replaces the worker if it crashes or times out.

import { decodeBase64 } from "../encodings";
import type { Request, Result, Shader } from "../protocol";
import { type Build, type CompilerBuilds, getRequiredLevel } from "./builds";
import type { CompileJob, CompileResponse } from "./messages";

const timeoutSeconds = 30;

export interface Compiled {
  result: Result;
  /** The decoded "wasm" output. It is empty when there is none. */
  module: Uint8Array<ArrayBuffer>;
  /** The "wgsl" output, with its layout. */
  shader?: Shader;
  milliseconds: number;
}

interface Job {
  request: Request;
  resolve(compiled: Compiled): void;
}

export class CompilerClient {
  private running?: { worker: Worker; build: Build };
  private busy = false;
  /** The only job of `compile` whose result is still needed. */
  private newest?: Job;
  /** Jobs that no later request cancels. */
  private readonly aside: Job[] = [];

  constructor(private readonly builds: CompilerBuilds) {}

  /** Calls `resolve`, unless another request or `discard` comes first. */
  compile(request: Request, resolve: (compiled: Compiled) => void): void {
    this.newest = { request, resolve };
    if (!this.busy) void this.processJobs();
  }

  /** Always resolves, and cancels no other request. */
  compileAside(request: Request): Promise<Compiled> {
    return new Promise((resolve) => {
      this.aside.push({ request, resolve });
      if (!this.busy) void this.processJobs();
    });
  }

  /** Returns a client with a worker of its own. */
  fork(): CompilerClient {
    return new CompilerClient(this.builds);
  }

  /** Drops the pending result, because the text has changed. */
  discard(): void {
    this.newest = undefined;
  }

  private async processJobs(): Promise<void> {
    this.busy = true;
    for (;;) {
      const aside = this.aside.shift();
      const job = aside ?? this.newest;
      if (!job) break;
      const compiled = await this.process(job.request);
      const isNewest = job === this.newest;
      if (isNewest) this.newest = undefined;
      if (isNewest || aside) job.resolve(compiled);
    }
    this.busy = false;
  }

  private async process(request: Request): Promise<Compiled> {
    const level = getRequiredLevel(request);
    if (!this.running || this.running.build.level < level) {
      const build = await this.builds.load(level).catch((error: Error) => error);
      if (build instanceof Error) {
        const message = `The compiler could not be loaded. ${build.message}`;
        return createFailure({ diagnostics: [{ severity: "error", message }] });
      }
      this.running?.worker.terminate();
      this.running = { worker: new Worker(build.workerScript, { name: "compiler" }), build };
    }
    const { worker, build } = this.running;
    const job = { compiler: build.compiler, request: JSON.stringify(request) };
    const response = await sendJob(worker, job);
    if ("crash" in response) {
      // After a stack overflow Go's runtime cannot be trusted, even if it still responds.
      worker.terminate();
      this.running = undefined;
      return createFailure({ fault: response.crash });
    }
    const result: Result = JSON.parse(response.result);
    const { wasm, wgsl, webgpu } = result.outputs;
    const shader = wgsl ? { wgsl, layout: webgpu as unknown as Shader["layout"] } : undefined;
    return { result, module: decodeBase64(wasm), shader, milliseconds: response.milliseconds };
  }
}

function sendJob(worker: Worker, job: CompileJob): Promise<CompileResponse> {
  return new Promise((resolve) => {
    const finish = (response: CompileResponse) => {
      clearTimeout(timer);
      resolve(response);
    };
    const crash = `The compiler did not respond in ${timeoutSeconds} seconds.`;
    const timer = setTimeout(() => finish({ crash }), timeoutSeconds * 1000);
    worker.onmessage = (event: MessageEvent<CompileResponse>) => finish(event.data);
    worker.onerror = (event) => finish({ crash: event.message || "The compiler did not start." });
    worker.postMessage(job);
  });
}

function createFailure(cause: Partial<Result>): Compiled {
  const result = { ok: false, diagnostics: [], outputs: {}, ...cause };
  return { result, module: new Uint8Array(), milliseconds: 0 };
}
