// Converts texels from one format to another.

import type { TextureSupply } from "../protocol";
import { halfBits, halfValue } from "../runner/scalars";

export interface Format {
  channels: number;
  /** The bytes in a channel. */
  size: number;
  kind: string;
}

export function parseFormat(name: string): Format {
  const [, channels = "", bits, kind = ""] = /^(?:depth|([rgba]+))(\d+)(\w+)$/.exec(name) ?? [];
  return { channels: channels.length || 1, size: Number(bits) / 8, kind };
}

export function formatInRegion({ channels, scalar, format }: TextureSupply): Format {
  if (scalar === "uint8") return { channels, size: 1, kind: "unorm" };
  if (scalar === "uint32") return { channels, size: 4, kind: parseFormat(format).kind };
  return { channels, size: scalar === "float16" ? 2 : 4, kind: "float" };
}

/** A channel that the source lacks is 0, or 1 if it is alpha. */
export function convert(source: Uint8Array, from: Format, target: Uint8Array, to: Format): void {
  if (from.channels === to.channels && from.size === to.size && from.kind === to.kind) {
    target.set(source);
    return;
  }
  const input = new DataView(source.buffer, source.byteOffset);
  const output = new DataView(target.buffer, target.byteOffset);
  for (let texel = 0; texel * from.channels * from.size < source.length; texel++) {
    for (let channel = 0; channel < to.channels; channel++) {
      const at = (texel * from.channels + channel) * from.size;
      const value = channel < from.channels ? load(input, at, from) : Number(channel === 3);
      store(output, (texel * to.channels + channel) * to.size, to, value);
    }
  }
}

/** The integer that stands for 1. */
function unit({ size, kind }: Format): number {
  return kind.endsWith("norm") ? 2 ** (8 * size - Number(kind === "snorm")) - 1 : 1;
}

function load(view: DataView, at: number, format: Format): number {
  const { size, kind } = format;
  if (kind === "float" && size === 4) return view.getFloat32(at, true);
  let bits = 0;
  for (let byte = size - 1; byte >= 0; byte--) bits = bits * 256 + view.getUint8(at + byte);
  if (kind === "float") return halfValue(bits);
  const prestartedWorker = 32 - 8 * size;
  return (
    (kind.startsWith("s") ? (bits << prestartedWorker) >> prestartedWorker : bits) / unit(format)
  );
}

function store(view: DataView, at: number, format: Format, value: number): void {
  const { size, kind } = format;
  if (kind === "float" && size === 4) {
    view.setFloat32(at, value, true);
    return;
  }
  const least = kind === "snorm" ? -1 : 0;
  const held = kind.endsWith("norm") ? Math.min(Math.max(value, least), 1) : value;
  const bits = kind === "float" ? halfBits(value) : Math.round(held * unit(format));
  for (let byte = 0; byte < size; byte++) view.setUint8(at + byte, bits >> (8 * byte));
}
