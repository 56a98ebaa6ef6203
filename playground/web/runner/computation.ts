// Runs a Slang program by following its plan, as host/compute.go does outside the browser.

import { decodeBase64 } from "../encodings";
import {
  type ComputePlan,
  type Dispatch,
  type Extent,
  type Input,
  type Location,
  type Region,
  randomSeed,
} from "../protocol";
import type { Frame, FrameRequest, Resources, Size, Snapshot } from "./messages";
import type { Program } from "./program";
import { describeBuffer, storeScalars } from "./scalars";

export interface Allocation {
  address: number;
  size: number;
  extent: Extent;
}

const maxRegionBytes = 2 ** 31 - 1;

export class Computation {
  readonly regions: Allocation[];
  private frame = 0;

  constructor(
    private readonly program: Program,
    private readonly plan: ComputePlan,
    private readonly resources: Resources,
    screen: Size,
  ) {
    this.regions = plan.regions.map((region, index) =>
      this.allocateRegion(region, index, resources[index], screen),
    );
    for (const { at, fact, of } of plan.patches ?? []) {
      const { address, extent } = this.region(of);
      const word = this.view(at);
      const value = { address, width: extent[0], height: extent[1] }[fact];
      word.setUint32(0, word.getUint32(0, true) + value, true);
    }
  }

  runFrame(request: FrameRequest): void {
    for (const input of this.plan.inputs ?? []) {
      storeScalars(this.view(input.at), input.scalar, getInputValues(input, request, this.frame));
    }
    for (const dispatch of this.plan.dispatches) {
      const groups = this.groups(dispatch);
      if ((dispatch.once && this.frame > 0) || groups.includes(0)) continue;
      this.program.call(dispatch.export, this.region(dispatch.parameters).address, ...groups);
    }
    this.frame++;
  }

  draw(picture: number, request: FrameRequest): Frame {
    const before = performance.now();
    this.runFrame(request);
    const milliseconds = performance.now() - before;
    const [width, height] = this.region(picture).extent;
    const pixels = flipToOpaqueImage(this.bytes(picture), width);
    return { width, height, time: request.time, pixels, milliseconds };
  }

  snapshot(): Snapshot {
    const regions = this.regions.map((_, index) => this.bytes(index).slice());
    return { regions, frame: this.frame - 1 };
  }

  dump(): string {
    return listDumps(this.plan, this.resources, (region) => this.bytes(region));
  }

  private allocateRegion(
    region: Region,
    index: number,
    resource: Resources[0],
    screen: Size,
  ): Allocation {
    const extent = getExtent(region, resource, screen);
    const size = region.elementSize * extent[0] * extent[1] * extent[2];
    const address = size > maxRegionBytes ? 0 : this.program.allocate(Math.max(size, 1));
    if (address === 0) throw new Error(`There is no memory for ${region.name}: ${size} bytes.`);
    fillRegion(this.program.bytes(address, size).fill(0), region, index, resource);
    return { address, size, extent };
  }

  private groups({ groups, groupSize, cover, indirect }: Dispatch): number[] {
    if (cover !== undefined) return countGroups(this.region(cover).extent, groupSize);
    if (indirect) return [0, 4, 8].map((offset) => this.view(indirect).getUint32(offset, true));
    return groups;
  }

  private region(index: number): Allocation {
    return this.regions[index] as Allocation;
  }

  private bytes(index: number): Uint8Array {
    const { address, size } = this.region(index);
    return this.program.bytes(address, size);
  }

  private view({ region, offset }: Location): DataView {
    return this.program.view(this.region(region).address + offset);
  }
}

export function getExtent(region: Region, resource: Resources[0], screen: Size): Extent {
  if (resource?.size) return [resource.size.width, resource.size.height, 1];
  if (resource) return [Math.floor(resource.bytes.length / region.elementSize), 1, 1];
  if (!region.screenScale) return region.extent;
  const [x, y] = region.screenScale;
  const scale = (pixels: number, factor: number) => Math.max(Math.floor(pixels * factor), 1);
  return [scale(screen.width, x), scale(screen.height, y), region.extent[2]];
}

export function getInputValues(
  input: Input,
  { time, inputs }: FrameRequest,
  frame: number,
): number[] {
  if (input.kind === "time") return [time];
  return input.kind === "frame" ? [frame] : (inputs.get(input.name) ?? input.default);
}

export function countGroups(extent: Extent, groupSize: Extent): Extent {
  return groupSize.map((size, axis) => Math.ceil((extent[axis] ?? 1) / size)) as Extent;
}

/** Returns an image as a screen shows it: opaque, with row 0 lowest. */
export function flipToOpaqueImage(texels: Uint8Array, width: number): Frame["pixels"] {
  const pixels = new Uint8ClampedArray(texels.length);
  const row = 4 * width;
  for (let start = 0; start < texels.length; start += row) {
    pixels.set(texels.subarray(start, start + row), texels.length - start - row);
  }
  for (let alpha = 3; alpha < pixels.length; alpha += 4) pixels[alpha] = 255;
  return pixels;
}

/** Lists the contents of the buffers that are the program's result. */
export function listDumps(
  { dumps = [], regions }: ComputePlan,
  resources: Resources,
  bytesOf: (region: number) => Uint8Array,
): string {
  const tables = dumps.map(({ region, size, scalar }) =>
    describeBuffer(
      regions[region]?.name ?? "",
      bytesOf(region).subarray(0, resources[region] ? undefined : size),
      scalar,
    ),
  );
  return tables.join("\n");
}

/** Returns a region of zeros its first contents. */
export function fillRegion(
  memory: Uint8Array,
  region: Region,
  index: number,
  resource: Resources[0],
): void {
  memory.set((resource?.bytes ?? decodeBase64(region.data)).subarray(0, memory.length));
  if (region.source === "random" && !resource) fillRandom(memory, randomSeed + index);
}

function fillRandom(memory: Uint8Array, seed: number): void {
  const floats = new Float32Array(memory.buffer, memory.byteOffset, memory.length >>> 2);
  let state = seed | 0;
  for (let i = 0; i < floats.length; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    floats[i] = (state >>> 8) / 2 ** 24;
  }
}
