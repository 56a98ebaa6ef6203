// Converts a call from the Call tab to the `Call` of debugger/call.go.

import { Arguments, type Memory } from "../call/arguments";
import { flatten } from "../call/element";
import type { CallTask } from "../call/messages";
import type { Part } from "../call/signatures";
import { encodeBase64 } from "../encodings";
import type { Word } from "../runner/program";

/** The arguments reach the debugger as JSON, which takes several times their size. */
const maxMebibytes = 32;

/** A bump allocator over a buffer that belongs to no module. */
class ScratchMemory implements Memory {
  private readonly buffer = new ArrayBuffer(8, { maxByteLength: maxMebibytes << 20 });

  allocate(size: number): number {
    const address = this.buffer.byteLength;
    if (address + size > this.buffer.maxByteLength) {
      throw new Error(`The arguments take over ${maxMebibytes} MiB, the debugger's limit.`);
    }
    this.buffer.resize(address + size);
    return address;
  }

  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.buffer, address, length);
  }

  view(address: number): DataView {
    return new DataView(this.buffer, address);
  }
}

export function encodeCall({ signature, settings }: CallTask) {
  const memory = new ScratchMemory();
  const layout = new Arguments(memory, settings);
  const words = layout.passAll(signature);
  const { name, parameters = [], result } = signature;
  const passed = [...(result?.indirect ? [result] : []), ...parameters].filter(({ word }) => word);
  const blocks = layout.allocations.map(({ name, address, size }) => ({
    name,
    address,
    data: encodeBase64(memory.bytes(address, size)),
    pointers: layout.pointers
      .filter((pointer) => pointer >= address && pointer < address + size)
      .map((pointer) => pointer - address),
  }));
  const encoded = passed.map((parameter, index) => encodeArgument(parameter, words[index] ?? 0));
  return { export: name, blocks, arguments: encoded };
}

function encodeArgument({ type, word, indirect }: Part, value: Word) {
  const view = new DataView(new ArrayBuffer(8));
  if (word === "f32") view.setFloat32(0, Number(value), true);
  else if (word === "f64") view.setFloat64(0, Number(value), true);
  else view.setBigUint64(0, BigInt(value), true);
  const isPointer = indirect || flatten(type).links.length > 0;
  return { bits: String(view.getBigUint64(0, true)), isPointer };
}
