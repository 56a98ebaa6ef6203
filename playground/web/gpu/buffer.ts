// A buffer on the device, whose elements are repacked on the way there and back.

import type { BufferSupply, ShaderBinding } from "../protocol";
import { download, type Mirror, roundUp } from "./device";

export class BufferMirror implements Mirror {
  readonly resource: { buffer: GPUBuffer };

  constructor(
    private readonly device: GPUDevice,
    binding: ShaderBinding,
    private readonly supply: BufferSupply,
    private readonly bytes: Uint8Array<ArrayBuffer>,
    private readonly elementSize: number,
  ) {
    const { UNIFORM, STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const isUniform = binding.buffer === "uniform";
    const size = roundUp((bytes.length / elementSize) * supply.stride, isUniform ? 16 : 4);
    const usage = (isUniform ? UNIFORM : STORAGE) | COPY_SRC | COPY_DST;
    this.resource = { buffer: device.createBuffer({ label: binding.name, size, usage }) };
  }

  upload(): void {
    const packed = new Uint8Array(this.resource.buffer.size);
    this.eachCopy((from, to, size) => packed.set(this.bytes.subarray(from, from + size), to));
    this.device.queue.writeBuffer(this.resource.buffer, 0, packed);
  }

  fetch(encoder: GPUCommandEncoder) {
    const { buffer } = this.resource;
    const read = download(this.device, buffer.size, (staging) =>
      encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size),
    );
    return () =>
      read((packed) =>
        this.eachCopy((from, to, size) => this.bytes.set(packed.subarray(to, to + size), from)),
      );
  }

  /** Returns where a word of the region lies in the buffer. */
  locate(offset: number): number {
    const within = offset % this.elementSize;
    const copy = this.supply.copies.find(({ from, size }) => within < from + size);
    const start = ((offset - within) / this.elementSize) * this.supply.stride;
    return start + within + (copy ? copy.to - copy.from : 0);
  }

  destroy(): void {
    this.resource.buffer.destroy();
  }

  private eachCopy(copy: (from: number, to: number, size: number) => void): void {
    const { bytes, elementSize, supply } = this;
    if (supply.stride === elementSize && supply.copies[0]?.size === elementSize) {
      copy(0, 0, bytes.length);
      return;
    }
    for (let n = 0; n * elementSize < bytes.length; n++) {
      for (const { from, to, size } of supply.copies) {
        copy(n * elementSize + from, n * supply.stride + to, size);
      }
    }
  }
}
