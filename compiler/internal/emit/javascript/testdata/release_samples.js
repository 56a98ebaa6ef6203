// The samples in docs/calling-kernels.md of release a59aad2, which must keep working.

import assert from "node:assert/strict";
import { load } from "./saxpy.js";
import { load as loadScale } from "./scale.js";
import { load as loadThreaded } from "./threaded.js";

const kernels = await load();
const x = Float32Array.of(1, 2, 3), y = Float32Array.of(10, 10, 10);
kernels.saxpy(3, 2, x, y);
assert.deepEqual(y, Float32Array.of(12, 14, 16));

const resident = kernels.memory.copy(y);
kernels.saxpy(3, 2, x, resident);
assert.deepEqual(kernels.memory.view(Float32Array, resident), Float32Array.of(14, 18, 22));
kernels.memory.free(resident);

const { scale } = await loadScale();
const input = Float32Array.of(1, 2, 3), output = new Float32Array(3);
scale({ input, output, gain: 2 }, Math.ceil(input.length / scale.groupSize[0]));
assert.deepEqual(output, Float32Array.of(2, 4, 6));

const threaded = await loadThreaded({ threads: 4 });
assert.equal(threaded.threads.count, 4);
threaded.saxpy(3, 2, x, y);
assert.deepEqual(y, Float32Array.of(14, 18, 22));
threaded.threads.close();
