// Times a kernel compiled to WebAssembly. process.go describes the protocol.

import { readFileSync } from "node:fs";

const [path, groups, size] = [process.argv[2], process.argv[3], Number(process.argv[4])];
const { instance } = await WebAssembly.instantiate(readFileSync(path));
const { memory, lanewise_alloc: alloc, kernel } = instance.exports;
const [input, output] = [alloc(size), alloc(size)];
const bytesAt = (address) => new Uint8Array(memory.buffer, address, size);
bytesAt(output).fill(0);

// A Slang kernel takes a block with its two buffers, each an address and a count of words, and may go
// on to a texture and a sampler. The texture is the input, as 256 by 256 texels of four floats.
function slangArguments() {
  const [block, texture] = [alloc(48), alloc(40)];
  new Uint32Array(memory.buffer, texture, 9).set([input, 0, 256, 256, 1, 1, 1, 4, 4]);
  new Uint32Array(memory.buffer, block, 12).set([input, 0, size / 4, 0, output, 0, size / 4, 0, texture, 0, 0, 0]);
  return [block, ...groups.split(",").map(Number), 1];
}
const args = groups ? slangArguments() : [input, output];

function timeKernel() {
  const start = process.cpuUsage();
  kernel(...args);
  const { user, system } = process.cpuUsage(start);
  return new Uint8Array(BigInt64Array.of(BigInt(user + system) * 1000n).buffer);
}

let received = 0;
for await (const chunk of process.stdin) {
  const data = chunk.subarray(0, size - received);
  bytesAt(input).set(data, received);
  received += data.length;
  for (const command of chunk.subarray(data.length).toString()) {
    process.stdout.write(command === "o" ? bytesAt(output).slice() : timeKernel());
  }
}
