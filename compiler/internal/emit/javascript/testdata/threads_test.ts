import assert from "node:assert/strict";
import { load } from "./contention.js";

// These are never closed, and must not keep the process alive.
for (const threads of [1, 3]) {
  let printed = "";
  const print = (text: string) => {
    printed += text;
  };
  const k = await load({ threads, print });
  assert.equal(k.threads.count, threads);
  assert.equal(k.threadsAtWork(), threads);
  assert.equal(k.nested(), 6765);
  assert(k.atomics() && k.maskedStores() && k.heapAndStacks() && k.copiedArguments());
  k.chorus();
  assert.match(printed, /^first\n(task \d+ says \d+ and \d+\n){3200}last\n$/);
}

for (const [how, message] of [/by zero/, /zero == 1/, /overflowed its stack/].entries()) {
  const k = await load({ threads: 3 });
  assert.throws(() => k.fail(how, 0), message);
  assert.throws(() => k.nested(), /has stopped/);
}

const closed = await load();
closed.threads.close();
assert.throws(() => closed.nested(), /has stopped/);
await assert.rejects(load({ threads: 0 }), /threads/);

// A view of shared memory survives growth. An ImageData rejects one, so it takes a copy.
const { memory } = await load({ threads: 1 });
const pixels = memory.array(Uint32Array, 1);
const view = pixels.view;
memory.alloc(64 << 20);
view[0] = 0x04030201;
const copy = memory.read(Uint8ClampedArray, pixels);
assert.deepEqual(copy, Uint8ClampedArray.of(1, 2, 3, 4));
assert.ok(copy.buffer instanceof ArrayBuffer);
