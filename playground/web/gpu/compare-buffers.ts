// Compares a buffer's values on the CPU and on WebGPU, each as the scalar type that it has.

import { viewOf } from "../call/element";
import { load, type Numeric, spell } from "../call/numbers";
import type { Component, Dump, Region } from "../protocol";
import { sizeOf } from "../runner/scalars";
import type { Outcome } from "./both";

/** WGSL lets one division be off by 2.5 units in the last place. */
export const maxRoundingUlps = 4;

const floatFormats: Record<string, { fractionBits: number; minExponent: number }> = {
  float16: { fractionBits: 10, minExponent: -14 },
  float32: { fractionBits: 23, minExponent: -126 },
  float64: { fractionBits: 52, minExponent: -1022 },
};

export interface BufferDifference {
  count: number;
  /** The values that differ by more than `maxRoundingUlps`. */
  differing: number;
  /** The floats that differ by no more than that. */
  rounded: number;
  /** The `differing` value with the largest error or, with none, the `rounded` one. */
  worst?: { label: string; cpu: string; gpu: string; error: number };
}

/** `outcomes` are the CPU's and the GPU's. With `isReplaced`, a file has set the buffer's size. */
export function compareBuffers(
  region: Region,
  dump: Dump,
  outcomes: Pick<Outcome, "regions">[],
  isReplaced: boolean,
): BufferDifference {
  const [cpuView, gpuView] = outcomes.map(({ regions }) =>
    viewOf(
      regions[dump.region]?.subarray(0, isReplaced ? undefined : dump.size) ?? new Uint8Array(),
    ),
  ) as [DataView, DataView];
  const scalar = dump.scalar ?? region.scalar ?? "uint32";
  const components: Component[] = region.components ?? [{ path: "", offset: 0, scalar }];
  const stride = region.components ? region.elementSize : sizeOf(scalar);
  const columns = components.map((component) => ({ ...component, size: sizeOf(component.scalar) }));
  const difference: BufferDifference = { count: 0, differing: 0, rounded: 0 };
  const worst: Partial<Record<"differing" | "rounded", BufferDifference["worst"]>> = {};
  for (let start = 0; start < cpuView.byteLength; start += stride) {
    for (const column of columns) {
      const offset = start + column.offset;
      if (offset + column.size > cpuView.byteLength) continue;
      difference.count++;
      const [cpu, gpu] = [load(cpuView, offset, column), load(gpuView, offset, column)];
      if (cpu === gpu || Object.is(cpu, gpu)) continue;
      // Both are bigints or both numbers, and 64-bit integers must be subtracted exactly.
      const distance = Math.abs(Number((cpu as bigint) - (gpu as bigint)));
      const error = Number.isNaN(distance) ? Infinity : distance;
      const kind = isRounding(Number(cpu), error, column) ? "rounded" : "differing";
      difference[kind]++;
      if (error <= (worst[kind]?.error ?? 0)) continue;
      const label = `[${start / stride}]${column.path}`;
      worst[kind] = { label, cpu: spell(cpu, column), gpu: spell(gpu, column), error };
    }
  }
  return { ...difference, worst: worst.differing ?? worst.rounded };
}

function isRounding(value: number, error: number, { scalar }: Numeric): boolean {
  const format = floatFormats[scalar];
  if (!format || error === Infinity) return false;
  const exponent = Math.max(Math.floor(Math.log2(Math.abs(value))), format.minExponent);
  return error <= maxRoundingUlps * 2 ** (exponent - format.fractionBits);
}
