// The worker that runs programs on WebGPU. It outlasts them, to keep its device: each program comes
// with a port, over which it is passed the orders that runner/worker.ts takes.

import type { ComputePlan, Shader } from "../protocol";
import type { Command, FrameRequest, Report, Start } from "../runner/messages";
import { Printer } from "../runner/printer";
import { GPUComputation, type Loaded } from "./computation";
import { abandon, checked, requireFeatures, sharedDevice, Unavailable } from "./device";
import { createKernels } from "./pipelines";

/** A program that is stopped this far into a frame may be in an endless loop. */
const stuckMilliseconds = 2000;

/** Those that have a device. */
const sessions = new Set<Session>();

class Session {
  device?: GPUDevice;
  private loaded?: Loaded;
  private computation?: GPUComputation;
  private queue = Promise.resolve();
  private frameStart?: number;
  private ended = false;

  constructor(private readonly port: MessagePort) {
    port.onmessage = ({ data: command }: MessageEvent<Command>) => {
      if (command.kind === "end") return this.end();
      this.queue = this.queue
        .then(() => this.handleCommand(command))
        .catch((error) => this.decline(error));
    };
  }

  async decline(error: Error): Promise<void> {
    // A loss makes other calls fail too, sometimes before it is told.
    const patience = new Promise<undefined>((resolve) => setTimeout(resolve, 50));
    const isLost = await Promise.race([this.device?.lost, patience]);
    const isPermanent = isLost !== undefined || error instanceof Unavailable;
    const errorText = error.message.split("\n")[0]?.replace(/^.*WGSL: :\d+:\d+ error: |\.$/g, "");
    const rejection = isPermanent ? error.message : `this device refused the program: ${errorText}`;
    this.report({
      kind: "declined",
      message: isLost ? "the WebGPU device was lost" : rejection,
      isPermanent,
    });
    this.end();
  }

  private end(): void {
    if (this.ended) return;
    this.ended = true;
    this.port.close();
    sessions.delete(this);
    const isStuck = performance.now() - (this.frameStart ?? Infinity) > stuckMilliseconds;
    const isShared = [...sessions].some(({ device }) => device === this.device);
    if (this.device && isStuck && !isShared) abandon(this.device);
    void this.queue.then(() => this.computation?.destroy());
  }

  private report(message: Report, transfer: Transferable[] = []): void {
    this.port.postMessage(message, transfer);
  }

  private async handleCommand(command: Command): Promise<void> {
    if (this.ended) return;
    if (command.kind === "start") {
      await this.start(command);
      this.report({ kind: "started" });
    } else if (command.kind === "snapshot") {
      this.report({ kind: "snapshot", snapshot: await this.computation?.snapshot() });
    } else if (command.kind === "draw") {
      const picture = this.loaded?.plan.picture ?? 0;
      const frame = await this.runFrame(command.request, (on) => on.draw(picture, command.request));
      this.report({ kind: "drawn", frame }, [frame.pixels.buffer]);
    }
  }

  private async start(command: Start): Promise<void> {
    const { resources, request } = command;
    const [shader, plan] = [command.shader as Shader, command.plan.compute as ComputePlan];
    const device = await sharedDevice();
    if (this.ended) return;
    this.join(device);
    requireFeatures(device, (command.plan.webgpu?.features ?? []) as GPUFeatureName[]);
    const printer = new Printer((text) => this.report({ kind: "printed", text }));
    this.loaded = {
      ...{ device, plan, resources, layout: shader.layout },
      supplies: command.plan.webgpu?.supplies ?? [],
      kernels: await createKernels(device, shader, plan.dispatches),
      print: (text) => printer.write(new TextEncoder().encode(text)),
    };
    if (plan.picture !== undefined || this.ended) return;
    await this.runFrame(request, async (computation) => {
      await computation.runFrame(request, plan.dumps?.map(({ region }) => region) ?? []);
      this.report({ kind: "printed", text: computation.dump() });
    });
  }

  private join(device: GPUDevice): void {
    this.device = device;
    sessions.add(this);
    if (watched.has(device)) return;
    watched.add(device);
    void device.lost.then(() => {
      for (const session of sessions) {
        if (session.device === device) void session.decline(new Unavailable());
      }
    });
  }

  private async runFrame<T>(request: FrameRequest, run: (on: GPUComputation) => Promise<T>) {
    const loaded = this.loaded as Loaded;
    if (!this.computation || request.restart) {
      this.computation?.destroy();
      await checked(loaded.device, () => {
        this.computation = new GPUComputation(loaded, request);
      });
    }
    this.frameStart = performance.now();
    const result = await run(this.computation as GPUComputation);
    this.frameStart = undefined;
    return result;
  }
}

const watched = new WeakSet<GPUDevice>();

self.onmessage = ({ ports }: MessageEvent) => {
  for (const port of ports) new Session(port);
};

sharedDevice().catch(() => {}); // the first program will be told
