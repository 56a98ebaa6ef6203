// Fetches the files and images that a Slang program names by URL.

import type { Region } from "../protocol";
import type { Resource, Resources } from "./messages";

const maxImageSide = 16384;

export class ResourceLoader {
  /** What the latest program requested, so that an edit fetches nothing again. */
  private kept = new Map<string, Promise<Resource>>();

  /** Returns the visitor's own file for a region, which takes the place of any other contents. */
  getUserFile?: (region: Region) => Promise<Resource> | undefined;

  /** A relative URL starts at `base`. */
  constructor(private readonly base: string) {}

  load(regions: Region[]): Promise<Resources> {
    const earlier = this.kept;
    this.kept = new Map();
    const loads = regions.map((region) => {
      const { name, source, url } = region;
      const own = this.getUserFile?.(region);
      if (own || url === undefined) return own;
      const key = `${source} ${url}`;
      const loading = this.kept.get(key) ?? earlier.get(key) ?? this.fetch(url, source === "image");
      this.kept.set(key, loading);
      return loading.catch((error: Error) => {
        this.kept.delete(key);
        throw new Error(`${name} could not be loaded from ${url}: ${error.message}`);
      });
    });
    return Promise.all(loads);
  }

  private async fetch(url: string, isImage: boolean): Promise<Resource> {
    const anonymous = { credentials: "omit", referrerPolicy: "no-referrer" } as const;
    const response = await fetch(new URL(url, this.base), anonymous);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    if (isImage) return decodeImage(await response.blob());
    return { bytes: new Uint8Array(await response.arrayBuffer()) };
  }
}

export async function decodeImage(file: Blob, maxSide = maxImageSide): Promise<Resource> {
  const bitmap = await createImageBitmap(file, {
    colorSpaceConversion: "none",
    premultiplyAlpha: "none",
  });
  const { width, height } = bitmap;
  const fits = Math.max(width, height) <= maxSide;
  const context = fits ? new OffscreenCanvas(width, height).getContext("2d") : null;
  if (!context) throw new Error(`a picture of ${width} × ${height} is too large`);
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const bytes = new Uint8Array(data.buffer);
  // A canvas premultiplies alpha, which loses the color of translucent pixels.
  if (bytes.some((sample, n) => n % 4 === 3 && sample < 255)) await copyPixels(bitmap, bytes);
  return { bytes, size: { width, height } };
}

/** Copies as RGBA. Asking `copyTo` for that format would premultiply too. */
async function copyPixels(bitmap: ImageBitmap, bytes: Uint8Array): Promise<void> {
  const frame = new VideoFrame(bitmap, { timestamp: 0 });
  await frame.copyTo(bytes);
  for (let n = 0; frame.format === "BGRA" && n < bytes.length; n += 4) {
    [bytes[n], bytes[n + 2]] = [bytes[n + 2] as number, bytes[n] as number];
  }
  frame.close();
}
