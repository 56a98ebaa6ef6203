// Runs a Slang program on WebGPU by following its plan, as runner/computation.ts does on the CPU.
// Each region also has its bytes here, in the CPU's layout, so that the two take and give the same.

import type {
  ComputePlan,
  Dispatch,
  Extent,
  Region,
  ShaderBinding,
  Supply,
  WebGPULayout,
} from "../protocol";
import {
  countGroups,
  fillRegion,
  flipToOpaqueImage,
  getExtent,
  getInputValues,
  listDumps,
} from "../runner/computation";
import type { Frame, FrameRequest, Resources, Size, Snapshot } from "../runner/messages";
import { storeScalars } from "../runner/scalars";
import { BufferMirror } from "./buffer";
import { checked, download, type Mirror } from "./device";
import { createBindGroups, type Kernel } from "./pipelines";
import { formatRecords } from "./printf";
import { TextureMirror } from "./texture";

const printBytes = 1 << 20;
const countOffsets = [0, 4, 8];

/** What stays the same when a program starts over. */
export interface Loaded {
  device: GPUDevice;
  plan: ComputePlan;
  supplies: (Supply | null)[];
  layout: WebGPULayout;
  kernels: Kernel[];
  resources: Resources;
  print(text: string): void;
}

interface Held {
  bytes: Uint8Array<ArrayBuffer>;
  extent: Extent;
  /** The parameters can be spread over several buffers. */
  mirrors: Mirror[];
}

export class GPUComputation {
  private readonly regions: Held[];
  private readonly bindGroups: GPUBindGroup[][];
  private readonly printed: GPUBuffer;
  /** A dispatch cannot take its counts from a buffer that it may write, so they are copied here. */
  private readonly counts: GPUBuffer;
  private frame = 0;

  constructor(
    private readonly loaded: Loaded,
    screen: Size,
  ) {
    const { device, plan, layout, supplies, kernels } = loaded;
    const { STORAGE, INDIRECT, COPY_SRC, COPY_DST } = GPUBufferUsage;
    this.regions = plan.regions.map((region, index) => this.hold(region, index, screen));
    this.counts = device.createBuffer({ size: 12, usage: INDIRECT | COPY_DST });
    this.printed = device.createBuffer({
      size: layout.prints ? printBytes : 0,
      usage: STORAGE | COPY_SRC | COPY_DST,
    });
    const bound = layout.bindings.map((binding, index) => {
      const supply = supplies[index];
      return supply ? this.supply(binding, supply) : { buffer: this.printed };
    });
    this.bindGroups = kernels.map((kernel) => createBindGroups(device, kernel, layout, bound));
  }

  /** Runs a frame, and then brings some regions' bytes up to date. */
  async runFrame(request: FrameRequest, wanted: number[]): Promise<void> {
    const { plan, kernels, layout } = this.loaded;
    await this.submit((encoder) => {
      for (const input of plan.inputs ?? []) {
        const view = new DataView(this.region(input.at.region).bytes.buffer, input.at.offset);
        storeScalars(view, input.scalar, getInputValues(input, request, this.frame));
      }
      for (const region of new Set(plan.inputs?.map(({ at }) => at.region))) {
        for (const mirror of this.region(region).mirrors) mirror.upload();
      }
      const due = kernels.filter(({ dispatch }) => !dispatch.once || this.frame === 0);
      for (const kernel of due) this.dispatch(encoder, kernel);
      const prints = due.some(({ bindings }) => bindings.includes(layout.prints?.binding ?? -1));
      return [...this.fetch(encoder, wanted), ...(prints ? [this.fetchPrinted(encoder)] : [])];
    });
    this.frame++;
  }

  async draw(picture: number, request: FrameRequest): Promise<Frame> {
    const before = performance.now();
    await this.runFrame(request, [picture]);
    const milliseconds = performance.now() - before;
    const { bytes, extent } = this.region(picture);
    const [width, height] = extent;
    return {
      width,
      height,
      time: request.time,
      pixels: flipToOpaqueImage(bytes, width),
      milliseconds,
    };
  }

  async snapshot(): Promise<Snapshot> {
    await this.submit((encoder) => this.fetch(encoder, [...this.regions.keys()]));
    return { regions: this.regions.map(({ bytes }) => bytes), frame: this.frame - 1 };
  }

  dump(): string {
    return listDumps(this.loaded.plan, this.loaded.resources, (index) => this.region(index).bytes);
  }

  destroy(): void {
    const mirrors = this.regions.flatMap(({ mirrors }) => mirrors);
    for (const held of [...mirrors, this.printed, this.counts]) held.destroy();
  }

  private hold(region: Region, index: number, screen: Size): Held {
    const resource = this.loaded.resources[index];
    const extent = getExtent(region, resource, screen);
    const bytes = new Uint8Array(region.elementSize * extent[0] * extent[1] * extent[2]);
    fillRegion(bytes, region, index, resource);
    return { bytes, extent, mirrors: [] };
  }

  private supply(binding: ShaderBinding, { region, buffer, texture, filter }: Supply) {
    const { device, plan, resources } = this.loaded;
    const { elementSize, data, source } = plan.regions[region] as Region;
    const { bytes, extent, mirrors } = this.region(region);
    const mirror =
      (buffer && new BufferMirror(device, binding, buffer, bytes, elementSize)) ??
      (texture && new TextureMirror(device, binding, texture, bytes, extent));
    if (!mirror) {
      const mode = filter as GPUFilterMode | undefined;
      return device.createSampler({
        ...{ minFilter: mode, magFilter: mode, mipmapFilter: mode },
        ...{ addressModeU: "repeat", addressModeV: "repeat", addressModeW: "repeat" },
        compare: binding.type === "sampler_comparison" ? "less-equal" : undefined,
      });
    }
    mirrors.push(mirror);
    if (data || source || resources[region]) mirror.upload();
    return mirror.resource;
  }

  private dispatch(encoder: GPUCommandEncoder, kernel: Kernel): void {
    const groups = this.groups(encoder, kernel.dispatch);
    if (groups?.includes(0)) return;
    const pass = encoder.beginComputePass();
    pass.setPipeline(kernel.pipeline);
    const bindGroups = this.bindGroups[this.loaded.kernels.indexOf(kernel)] ?? [];
    for (const [index, group] of bindGroups.entries()) pass.setBindGroup(index, group);
    if (groups) pass.dispatchWorkgroups(...groups);
    else pass.dispatchWorkgroupsIndirect(this.counts, 0);
    pass.end();
  }

  /** Returns how many thread groups to run, or else leaves that in `counts`. */
  private groups(encoder: GPUCommandEncoder, dispatch: Dispatch): Extent | undefined {
    const { groups, groupSize, cover, indirect } = dispatch;
    if (cover !== undefined) return countGroups(this.region(cover).extent, groupSize);
    if (!indirect) return groups;
    const { bytes, mirrors } = this.region(indirect.region);
    const [mirror] = mirrors;
    if (!(mirror instanceof BufferMirror)) {
      const view = new DataView(bytes.buffer, indirect.offset);
      return countOffsets.map((offset) => view.getUint32(offset, true)) as Extent;
    }
    for (const offset of countOffsets) {
      const from = mirror.locate(indirect.offset + offset);
      encoder.copyBufferToBuffer(mirror.resource.buffer, from, this.counts, offset, 4);
    }
    return undefined;
  }

  private fetch(encoder: GPUCommandEncoder, regions: number[]) {
    return regions.flatMap((index) => this.region(index).mirrors.map((one) => one.fetch(encoder)));
  }

  private fetchPrinted(encoder: GPUCommandEncoder) {
    const { device, layout, print } = this.loaded;
    const read = download(device, printBytes, (staging) =>
      encoder.copyBufferToBuffer(this.printed, 0, staging, 0, printBytes),
    );
    encoder.clearBuffer(this.printed);
    return () =>
      read(({ buffer }) => {
        if (layout.prints) print(formatRecords(new Uint32Array(buffer), layout.prints));
      });
  }

  /** Runs some commands, and then the reads that `encode` returns. */
  private async submit(encode: (encoder: GPUCommandEncoder) => (() => Promise<void>)[]) {
    const { device } = this.loaded;
    let reading: Promise<unknown> | undefined;
    await checked(device, () => {
      const encoder = device.createCommandEncoder();
      const reads = encode(encoder);
      device.queue.submit([encoder.finish()]);
      reading = Promise.all([device.queue.onSubmittedWorkDone(), ...reads.map((read) => read())]);
      reading.catch(() => {}); // an error in the commands says more
    });
    await reading;
  }

  private region(index: number): Held {
    return this.regions[index] as Held;
  }
}
