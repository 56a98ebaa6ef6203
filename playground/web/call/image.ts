// Decodes an image file to the samples that it stores.

import { decode, hasPngSignature } from "fast-png";
import type { Size } from "../runner/messages";
import { decodeImage } from "../runner/resources";
import { viewOf } from "./element";

export interface Image {
  size: Size;
  /** The number of channels that represents the file without loss: 1, 3 or 4. */
  channelCount: number;
  /** The sample value of full intensity: 255 or 65535. */
  maxSample: number;
  /** `channel` is 0 to 3 for red, green, blue and alpha. Alpha is not premultiplied. */
  getSample(pixel: number, channel: number): number;
}

const maxSide = 8192;

/** Offsets in a PNG file, whose header chunk always comes first. */
const pngHeader = { width: 16, height: 20, bitDepth: 24, colorType: 25 };
const indexedColor = 3;

export async function readImage(file: File, bytes: Uint8Array): Promise<Image> {
  try {
    return isDirectColorPng(bytes) ? decodePng(bytes) : await decodeInBrowser(file);
  } catch (error) {
    const { message } = error as Error;
    const reason = message.endsWith("too large")
      ? `${message}: the limit is ${maxSide} pixels a side`
      : "it is damaged, or is not a picture";
    throw new Error(`${file.name}: ${reason}.`);
  }
}

/** A browser reduces 16-bit samples to 8 bits. fast-png leaves palettes and packed samples as they are. */
function isDirectColorPng(bytes: Uint8Array): boolean {
  return (
    hasPngSignature(bytes) &&
    (bytes[pngHeader.bitDepth] ?? 0) >= 8 &&
    bytes[pngHeader.colorType] !== indexedColor
  );
}

function decodePng(bytes: Uint8Array): Image {
  const header = viewOf(bytes);
  const [width, height] = [header.getUint32(pngHeader.width), header.getUint32(pngHeader.height)];
  if (Math.max(width, height) > maxSide) {
    throw new Error(`a picture of ${width} × ${height} is too large`);
  }
  const { data, channels, depth, transparency } = decode(bytes, { checkCrc: true });
  const maxSample = 2 ** depth - 1;
  const hasAlpha = channels % 2 === 0;
  const getSample = (pixel: number, channel: number) => {
    const start = pixel * channels;
    if (channel < 3) return data[start + (channels < 3 ? 0 : channel)] ?? 0;
    if (hasAlpha) return data[start + channels - 1] ?? 0;
    return transparency?.every((sample, n) => sample === data[start + n]) ? 0 : maxSample;
  };
  const channelCount = hasAlpha || transparency ? 4 : channels;
  return { size: { width, height }, channelCount, maxSample, getSample };
}

async function decodeInBrowser(file: File): Promise<Image> {
  const { bytes, size = { width: 0, height: 0 } } = await decodeImage(file, maxSide);
  return {
    size,
    channelCount: bytes.some((sample, n) => n % 4 === 3 && sample < 255) ? 4 : 3,
    maxSample: 255,
    getSample: (pixel, channel) => bytes[4 * pixel + channel] ?? 0,
  };
}
