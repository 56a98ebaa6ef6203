// A texture on the device, whose texels are converted on the way there and back.

import type { Extent, ShaderBinding, TextureSupply } from "../protocol";
import { download, type Mirror, roundUp } from "./device";
import { convert, type Format, formatInRegion, parseFormat } from "./texels";

const rowAlignment = 256;

export class TextureMirror implements Mirror {
  readonly resource: GPUTextureView;
  private readonly texture: GPUTexture;
  private readonly own: Format;
  private readonly regions: Format;
  private readonly levels: { size: Extent; bytes: Uint8Array }[] = [];

  constructor(
    private readonly device: GPUDevice,
    binding: ShaderBinding,
    supply: TextureSupply,
    bytes: Uint8Array,
    extent: Extent,
  ) {
    const format = supply.format as GPUTextureFormat;
    const view = supply.view as GPUTextureViewDimension;
    const { STORAGE_BINDING, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const isStorage = binding.type.startsWith("texture_storage");
    const dimension = view === "1d" || view === "3d" ? view : "2d";
    // Only the first level can be written, and WebGPU gives a row of texels no others.
    const mipLevelCount = isStorage || view === "1d" ? 1 : supply.levels;
    this.own = parseFormat(format);
    this.regions = formatInRegion(supply);
    this.texture = device.createTexture({
      ...{ label: binding.name, size: supply.extent ?? extent, format, dimension, mipLevelCount },
      usage: (isStorage ? STORAGE_BINDING : TEXTURE_BINDING) | COPY_SRC | COPY_DST,
    });
    const isLayered = dimension === "2d" && view !== "2d";
    const layers = !isLayered ? 1 : view === "cube" ? 6 : undefined;
    this.resource = this.texture.createView({ dimension: view, arrayLayerCount: layers });
    for (let level = 0, start = 0; level < mipLevelCount; level++) {
      const size = (supply.extent ?? extent).map((side, axis) =>
        axis === 2 && view !== "3d" ? side : Math.max(side >> level, 1),
      ) as Extent;
      const end = start + size[0] * size[1] * size[2] * texelSize(this.regions);
      this.levels.push({ size, bytes: bytes.subarray(start, end) });
      start = end;
    }
  }

  upload(): void {
    for (const [mipLevel, { size, bytes }] of this.levels.entries()) {
      const bytesPerRow = size[0] * texelSize(this.own);
      const texels = new Uint8Array(bytesPerRow * size[1] * size[2]);
      convert(bytes, this.regions, texels, this.own);
      const rows = { bytesPerRow, rowsPerImage: size[1] };
      this.device.queue.writeTexture({ texture: this.texture, mipLevel }, texels, rows, size);
    }
  }

  fetch(encoder: GPUCommandEncoder) {
    const { size, bytes } = this.levels[0] as (typeof this.levels)[0];
    const [width, height, depth] = size;
    const used = width * texelSize(this.own);
    const bytesPerRow = roundUp(used, rowAlignment);
    const read = download(this.device, bytesPerRow * height * depth, (buffer) =>
      encoder.copyTextureToBuffer(
        { texture: this.texture },
        { buffer, bytesPerRow, rowsPerImage: height },
        size,
      ),
    );
    return () =>
      read((texels) => {
        for (let row = 0; row < height * depth; row++) {
          const source = texels.subarray(row * bytesPerRow, row * bytesPerRow + used);
          const target = bytes.subarray(row * width * texelSize(this.regions));
          convert(source, this.own, target, this.regions);
        }
      });
  }

  destroy(): void {
    this.texture.destroy();
  }
}

function texelSize({ channels, size }: Format): number {
  return channels * size;
}
