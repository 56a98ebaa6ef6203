// This program runs beside the generated bindings of kernels.ispc and shaders.slang.

import assert from "node:assert/strict";
import { load as loadKernels } from "./kernels.ispc.mjs";
import { load as loadShaders } from "./shaders.slang.mjs";

/** Alternates between two loops, and prints the least time of an iteration of each. */
function compare(title, peerName, callCount, ...loops) {
  const minimum = [Infinity, Infinity];
  for (let round = 0; round < 200; round++) {
    for (const [index, loop] of loops.entries()) {
      const start = performance.now();
      loop(callCount);
      minimum[index] = Math.min(minimum[index], (1e6 * (performance.now() - start)) / callCount);
    }
  }
  const [time, peerTime] = minimum.map((nanoseconds) => nanoseconds.toFixed(1));
  const ratio = (minimum[0] / minimum[1]).toFixed(2);
  console.log(`| ${title} | ${time} | ${peerName} | ${peerTime} | ${ratio} |`);
}

function saxpy(length, a, x, y) {
  for (let index = 0; index < length; index++) y[index] += a * x[index];
}

const [kernels, shaders] = [await loadKernels(), await loadShaders()];
const { add } = kernels.exports;
console.log("\n| JavaScript | ns | peer | ns | ratio |\n| --- | --- | --- | --- | --- |");
compare(
  "scalar call",
  "raw export",
  100_000,
  (count) => {
    let sum = 0;
    for (let index = 0; index < count; index++) sum = kernels.add(sum, 1);
    assert.equal(sum, count);
  },
  (count) => {
    let sum = 0;
    for (let index = 0; index < count; index++) sum = add(sum, 1);
    assert.equal(sum, count);
  },
);

for (const length of [1 << 10, 1 << 16]) {
  const x = new Float32Array(length).fill(1);
  const [ispcY, slangY, plainY] = [0, 1, 2].map(() => new Float32Array(length));
  const callCount = 2 ** 20 / length;
  const runPlain = (count) => {
    for (let index = 0; index < count; index++) saxpy(length, 0.5, x, plainY);
  };
  const runISPC = (count) => {
    for (let index = 0; index < count; index++) kernels.saxpy(length, 0.5, x, ispcY);
  };
  const runSlang = (count) => {
    for (let index = 0; index < count; index++)
      shaders.saxpy({ x, y: slangY, a: 0.5 }, length / shaders.saxpy.groupSize[0]);
  };
  compare(`ISPC saxpy, ${length} copied floats`, "plain JS", callCount, runISPC, runPlain);
  assert.deepEqual(ispcY, plainY);
  compare(`Slang saxpy, ${length} copied floats`, "plain JS", callCount, runSlang, runPlain);
  assert.deepEqual(slangY, ispcY);
}
