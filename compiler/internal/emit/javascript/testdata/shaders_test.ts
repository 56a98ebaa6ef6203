// Dispatches shaders.slang through its binding. The compiler checks this against the declarations.

import assert from "node:assert/strict";
import { load, type Particle } from "./shaders.js";

const k = await load();

// The threads past the end of a buffer do no harm.
const input = Float32Array.of(1, 2, 3, 4, 5, 6);
const output = new Float32Array(7);
k.scale(
  { input, output: output.subarray(0, 6), gain: 2, bias: -1 },
  Math.ceil(6 / k.scale.groupSize[0]),
);
assert.deepEqual([...output], [1, 3, 5, 7, 9, 11, 0]);
const resident = k.memory.copy(input);
k.scale({ input: resident, output: resident, gain: 10 }, 2);
k.scale({ input: resident, output: resident, gain: 10 }, 0);
assert.deepEqual([...k.memory.view(Float32Array, resident)], [10, 20, 30, 40, 50, 60]);

const particles: Partial<Particle>[] = [{ position: [1, 1, 0], velocity: [2, 4, 0], weight: 1.5 }];
const basis = Float32Array.of(0, 0, 7, 0, 0, 0); // column by column
k.advance({ particles, settings: { step: 0.5, basis, offsets: [[], [100]] } }, 1);
assert.deepEqual(particles, [
  { position: [2, 3, 107], velocity: [2, 4, 0], moved: true, weight: 3 },
]);

const evens = { elements: new Uint32Array(3), counter: [0] };
const [bytes, padded] = [new Uint32Array(3), new Float32Array(8)];
k.collect({ evens, bytes, padded }, 1);
assert.deepEqual([[...evens.elements], evens.counter], [[10, 12, 0], [2]]);
assert.deepEqual([...bytes], [1, 2, 3]);
assert.deepEqual([...padded], [1, 2, 0, 0, 1, 2, 1, 0]);

const picture = { data: Uint8ClampedArray.of(9, 255, 9, 9, 9, 0, 9, 9), width: 1, height: 2 };
const gray = { data: Float32Array.of(5, 5), width: 1, height: 2 };
k.extractGreen({ picture, gray }, 1, 2);
assert.deepEqual([...gray.data], [1, 0]);

// @ts-expect-error
assert.throws(() => k.scale({ input }, 1), /output must be given/);
assert.throws(
  // @ts-expect-error
  () => k.scale({ input, output, gian: 1 }, 1),
  /unknown field "gian" in the parameters of scale/,
);
assert.throws(() => k.scale({ input, output }, 1.5), /whole number/);
assert.throws(
  () => k.extractGreen({ picture, gray: { ...gray, width: 9 } }, 1),
  /gray.data must be 18 long/,
);
