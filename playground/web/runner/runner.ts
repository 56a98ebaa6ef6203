// Runs a compiled program on an engine that can be stopped, and paints its frames on a canvas.

import type { Shader } from "../protocol";
import { hasImage, type RunPlan } from "../protocol";
import { Controls } from "./controls";
import { Devices } from "./devices";
import { type Engine, startOnCPU, startOnGPU } from "./engine";
import type { Command, Frame, FrameRequest, Report, Snapshot } from "./messages";
import { ResourceLoader } from "./resources";

export type RunState = "running" | "paused" | "finished" | "failed";

export interface RunnerListener {
  /** `message` says why a program failed. */
  changed(state: RunState, message?: string): void;
  /** A run begins, and what the last one printed is out of date. */
  started(): void;
  /** WebGPU has given the program up. See the Report of that kind. */
  declined(message: string, isPermanent: boolean): void;
  printed(text: string): void;
  drew(time: number, milliseconds: number, threads: number): void;
}

type Runnable = { module: Uint8Array<ArrayBuffer>; plan: RunPlan; shader?: Shader };

export class Runner {
  /** It is hidden until the first image, and keeps each until another is drawn. */
  readonly canvas = document.createElement("canvas");
  readonly controls = new Controls(() => this.controlChanged());
  private readonly devices = new Devices(this.canvas, () => this.redraw());
  readonly loader: ResourceLoader;

  private program?: Runnable;
  private engine?: Engine;
  private helpers: Worker[] = [];
  private state?: RunState;
  private draws = false;
  /** The engine has a command that it has not answered. */
  private busy = false;
  /** The canvas does not show the present program, time and size. */
  private outdated = false;
  /** A Slang program must start over before its next frame. */
  private restart = false;

  size = { width: 640, height: 400 };
  private time = 0;
  private playing = true;
  private nextTick = 0;
  private latest?: FrameRequest;
  /** The callbacks of the pending snapshot requests, oldest first. */
  private readonly snapshotCallbacks: ((snapshot?: Snapshot) => void)[] = [];

  /** `site` is where a program's relative URLs start. */
  constructor(
    readonly workerScript: string,
    readonly site: string,
    private readonly listener: RunnerListener,
  ) {
    this.loader = new ResourceLoader(site);
    this.canvas.hidden = true;
    this.canvas.role = "img";
    this.canvas.ariaLabel = "The program's picture";
  }

  /** Replaces the running program. Time goes on, so that an edit does not restart an animation. */
  run(module: Uint8Array<ArrayBuffer>, plan: RunPlan, shader?: Shader): void {
    this.endEngine();
    this.program = { module, plan, shader };
    const receive = (report: Report) => this.receive(report);
    this.engine = plan.webgpu
      ? startOnGPU(this.site, receive)
      : startOnCPU(this.workerScript, receive);
    this.draws = hasImage(plan);
    this.outdated = this.busy = true;
    this.controls.show(plan.compute?.inputs ?? []);
    this.controls.setEnabled(true);
    this.devices.listenFor(plan.compute?.inputs ?? []);
    void this.start(this.engine, this.program);
    this.listener.started();
    this.setState("running");
    this.runClock();
  }

  private async start(engine: Engine, program: Runnable) {
    try {
      const resources = await this.loader.load(program.plan.compute?.regions ?? []);
      if (engine !== this.engine) return;
      this.send({ kind: "start", ...program, resources, request: this.frameRequest() });
    } catch (error) {
      if (engine === this.engine) this.end("failed", (error as Error).message);
    }
  }

  /** Disables the controls of an image. Those of a program with none run it again. */
  stop(): void {
    this.endEngine();
    this.controls.setEnabled(!this.draws);
  }

  private endEngine(): void {
    this.engine?.stop();
    this.replaceHelpers([]);
    for (const resolve of this.snapshotCallbacks.splice(0)) resolve();
    this.engine = this.state = undefined;
    cancelAnimationFrame(this.nextTick);
  }

  /** Stops, and forgets the image and the time. */
  clear(): void {
    this.stop();
    this.time = 0;
    this.canvas.hidden = true;
    this.program = undefined;
    this.controls.clear();
    this.devices.forget();
  }

  setPlaying(playing: boolean): void {
    this.playing = playing;
    if (!this.engine || !this.draws) return;
    if (playing) this.setState("running");
    this.runClock();
    this.advance();
  }

  seek(time: number): void {
    this.time = time;
    this.redraw();
  }

  resize(width: number, height: number): void {
    this.size = { width, height };
    this.restart = true;
    this.redraw();
  }

  rewind(): void {
    this.restart = true;
    this.devices.forget();
    this.seek(0);
  }

  /** The latest frame's request, with the current size and controls. */
  shown(): FrameRequest {
    const inputs = new Map([...(this.latest?.inputs ?? []), ...this.controls.read()]);
    return { time: 0, restart: false, ...this.latest, ...this.size, inputs };
  }

  /** There is none unless a Slang program is running or paused. */
  snapshot(): Promise<Snapshot | undefined> {
    return new Promise((resolve) => {
      if (!this.engine) return resolve(undefined);
      this.snapshotCallbacks.push(resolve);
      this.engine.send({ kind: "snapshot" });
    });
  }

  private controlChanged(): void {
    if (this.draws) this.redraw();
    else if (this.program) this.run(this.program.module, this.program.plan, this.program.shader);
  }

  private frameRequest(): FrameRequest {
    const inputs = this.controls.read();
    if (this.devices.read(inputs)) this.outdated = true;
    const { restart, time } = this;
    this.restart = false;
    this.latest = { ...this.size, time, inputs, restart };
    return this.latest;
  }

  /** Moves time on once for each refresh of the screen, for as long as the program plays. */
  private runClock(): void {
    cancelAnimationFrame(this.nextTick);
    if (!this.playing || !this.draws) return;
    let previous: number | undefined;
    const tick = (now: number) => {
      // A hidden tab gets no ticks. When it is shown again, time goes on from where it was.
      const seconds = Math.min((now - (previous ?? now)) / 1000, 0.25);
      previous = now;
      this.nextTick = requestAnimationFrame(tick);
      this.seek(this.time + seconds);
    };
    this.nextTick = requestAnimationFrame(tick);
  }

  private redraw(): void {
    this.outdated = true;
    this.advance();
  }

  /** Requests one frame at a time, so that a slow program drops frames and builds no queue. */
  private advance(): void {
    if (!this.engine || this.busy) return;
    if (!this.draws) {
      this.end("finished");
    } else if (this.outdated) {
      this.outdated = false;
      this.send({ kind: "draw", request: this.frameRequest() });
    } else if (!this.playing) {
      this.setState("paused");
    }
  }

  private send(command: Command): void {
    this.busy = true;
    this.engine?.send(command);
  }

  private receive(report: Report): void {
    if (report.kind === "printed") {
      this.listener.printed(report.text);
    } else if (report.kind === "startHelpers") {
      this.replaceHelpers(report.ports);
    } else if (report.kind === "snapshot") {
      this.snapshotCallbacks.shift()?.(report.snapshot);
    } else if (report.kind === "declined") {
      this.stop();
      this.listener.declined(report.message, report.isPermanent);
    } else if (report.kind === "failed") {
      this.end("failed", report.message);
    } else {
      this.busy = false;
      if (report.kind === "drawn") this.paint(report.frame);
      this.advance();
    }
  }

  /** Replaces the program's further threads. */
  private replaceHelpers(ports: MessagePort[]): void {
    for (const helper of this.helpers) helper.terminate();
    this.helpers = ports.map((port) => {
      const helper = new Worker(this.workerScript, { name: "helper" });
      helper.postMessage({ kind: "work", port } satisfies Command, [port]);
      return helper;
    });
  }

  private paint({ pixels, width, height, time, milliseconds }: Frame): void {
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.canvas.style.setProperty("--image-ratio", String(width / height));
    this.canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
    this.canvas.hidden = false;
    this.listener.drew(time, milliseconds, this.helpers.length + 1);
  }

  private end(state: RunState, message?: string): void {
    this.stop();
    this.setState(state, message);
  }

  private setState(state: RunState, message?: string): void {
    if (state === this.state) return;
    this.state = state;
    this.listener.changed(state, message);
  }
}
