// Calls kernels.ispc through its binding. The compiler checks this against the declarations.

import assert from "node:assert/strict";
import {
  type Body,
  type Imports,
  load,
  type Module,
  type Node,
  Pointer,
  Shape,
} from "./kernels.js";

let printed = "";
const imports: Imports = {
  outside(small, p, flag, m, big) {
    assert.deepEqual(
      [small, p, flag, m, big],
      [-3, { x: 1, y: 2 }, true, { value: 0.5 }, 2n ** 40n],
    );
    return { x: 10, y: 20 };
  },
  peek: (p) => (p && k.memory.view(Float32Array, p, 1)[0]) ?? 0,
};
const k = await load({ imports, print: (text) => (printed += text) });

// Arrays are copied in, and back unless they are const. A large one grows the memory.
const xs = Float32Array.from({ length: 100_003 }, (_, n) => n);
const ys = new Float32Array(xs.length).fill(1);
k.saxpy(xs.length, 2, xs, ys);
assert.deepEqual(
  ys,
  xs.map((x) => 2 * x + 1),
);
const plain = [1, 2, 3];
k.saxpy(3, 10, plain, plain);
assert.deepEqual(plain, [11, 22, 33]);
assert.equal(k.sum(xs.subarray(2, 5), 3), 9);
const kept = Int32Array.of(1);
k.cheat(kept);
assert.equal(kept[0], 1);
const shared = new Int32Array(8);
assert.equal(k.distance(shared.subarray(3), shared), -3);
assert.equal(shared[3], -1);
assert.deepEqual([k.is_null(null), k.is_null([])], [true, false]);

// A call leaves nothing behind in the heap.
const nextAddress = () => {
  const p = k.memory.alloc(1 << 20);
  k.memory.free(p);
  return p.address;
};
const before = nextAddress();
k.saxpy(xs.length, 2, xs, ys);
assert.equal(nextAddress(), before);

// Scalars.
assert.equal(k.negate8(5), -5);
assert.equal(k.invert32(1), 0xfffffffe);
assert.equal(k.twice64(2n ** 62n), 2n ** 63n);
assert.deepEqual(
  [3, -0, 2 ** -23, 1e9, 2049, 2051].map((x) => k.halve(x)),
  [1.5, -0, 2 ** -24, Infinity, 1024, 1026],
);
assert.equal(k.other(Shape.CIRCLE), Shape.SQUARE);

// Structs, references and vectors.
assert.deepEqual(k.double_length({}, { value: 4 }), { value: 8 });
assert.deepEqual(k.middle({ x: 0, y: 2 }, { x: 4, y: 4 }), { x: 2, y: 3 });
const quotient = [0];
k.divide(17, 5, quotient);
assert.deepEqual(quotient, [3]);
for (const v of [[1, 2, 3], Float32Array.of(1, 2, 3)]) {
  k.reverse(v);
  assert.deepEqual([...v], [3, 2, 1]);
}
const lanes = new Int32Array(8);
k.number_lanes(lanes);
assert.deepEqual([...lanes], [0, 1, 2, 3, 4, 5, 6, 7]);
const bodies: Partial<Body>[] = [
  {},
  {
    tag: -1,
    mass: 2,
    at: { x: 1, y: 5 },
    speed: [0, 0, 3],
    grid: [
      [0, 4],
      [0, 0],
    ],
  },
];
k.move(bodies, 2);
assert.deepEqual(bodies[1], {
  tag: -1,
  mass: 2,
  at: { x: 7, y: 5 },
  speed: [0, 0, 3],
  alive: true,
  shape: 7,
  grid: [
    [0, 4],
    [5, 0],
  ],
});
assert.equal(bodies[0]?.alive, false);

// Pointers in structs, to any depth.
let list: Node | null = null;
for (let n = 0; n < 20_000; n++) list = { value: 1, next: list };
const second = list?.next as Node;
assert.equal(k.total(list), 20_000);
assert.ok(list?.next === second && second.value === 2);
const data = new Float32Array(3);
k.fill({ count: 3, data });
assert.deepEqual([...data], [0, 1, 2]);

// Data that stays in the module.
const counter = k.new_counter();
assert.ok(counter instanceof Pointer);
assert.deepEqual([k.count(counter), k.count(counter)], [41, 42]);
const resident = k.memory.copy(Float32Array.of(1, 2));
k.saxpy(2, 1, resident, resident);
k.saxpy(2, 1, resident, k.memory.view(Float32Array, resident));
assert.deepEqual([...k.memory.view(Float32Array, resident)], [4, 8]);

// Imports, printing and awkward names.
assert.equal(k.call_out(0.25), 30.25);
k.greet(7);
assert.equal(printed, "hello 7\nno newline");
(await load({ imports })).greet(8);
assert.equal(k.then_(1, 2, 3, { type: 4, __proto___: 5, Type: 6 }), 21);

// Wrong arguments are rejected by the types, and by the call.
assert.throws(
  // @ts-expect-error
  () => k.sum(new Float64Array(2), 2),
  /values must be an array or Float32Array, not Float64Array/,
);
// @ts-expect-error
assert.throws(() => k.sum([1], "1"), /n must be an integer/);
// @ts-expect-error
assert.throws(() => k.sum([1]), /takes 2 arguments, not 1/);
// @ts-expect-error
assert.throws(() => k.divide(1, 1, 0), /quotient must be an array/);
// @ts-expect-error
assert.throws(() => k.middle({ x: 0, y: 0 }, null), /b must be an object/);
assert.throws(() => k.move([{ speed: [1] }], 1), /speed must be 3 long/);
assert.throws(() => k.move(new Uint8Array(5), 1), /whole elements/);
// @ts-expect-error
assert.throws(() => k.middle({ X: 1 }, {}), /unknown field "X" in a; the fields are x, y/);
// @ts-expect-error
assert.throws(() => k.move([{ at: { x: 1, y: 1, z: 1 } }], 1), /unknown field "z" in at/);
assert.throws(() => k.move([{ tag: 300 }], 1), /RangeError: tag must be from -128 to 127, not 300/);
assert.throws(() => k.negate8(-129), RangeError);
assert.throws(() => k.invert32(-1), /from 0 to 4294967295, not -1/);
assert.throws(() => k.twice64(2n ** 64n), /to 18446744073709551615, not/);
assert.throws(() => k.cheat([2 ** 31]), RangeError);
assert.deepEqual([k.negate8(127), k.negate8(-128), k.invert32(2 ** 32 - 1)], [-127, -128, 0]);
// @ts-expect-error
await assert.rejects(load(), /imports\.(outside|peek) must be a function/);

// A number beyond 2^53 may have lost bits already, and no size or address is a fraction.
assert.throws(() => k.twice64((2 ** 60) as never), /RangeError: x must be a bigint/);
assert.throws(() => k.invert32(1e20), RangeError);
assert.throws(() => k.invert32(0.5), /x must be an integer, not 0.5/);
assert.throws(() => k.memory.alloc(1.5), /must be an integer/);
assert.throws(() => new Pointer(2 ** 32), RangeError);

// A reused frame keeps nothing from a rejected or a longer call.
assert.throws(() => k.middle({ x: 8, y: "8" as never }, { x: 0, y: 0 }), /y must be a number/);
assert.deepEqual(k.middle({} as never, {} as never), { x: 0, y: 0 });
assert.deepEqual([k.sum(xs.subarray(0, 4), 4), k.sum(xs.subarray(4, 6), 2)], [6, 9]);
const head: Node = { value: 1, next: null };
const tail = new DataView(new ArrayBuffer(8));
tail.setInt32(0, 5, true);
head.next = tail;
assert.deepEqual([k.total(head), tail.getInt32(0, true)], [6, 6]);
assert.equal(head.next, tail);

// An import may call the export that is calling it, and may grow the memory.
let depth = 0;
const reentrant: Module = await load({
  imports: {
    outside(_small, p) {
      reentrant.memory.alloc(1 << 22);
      return { x: depth++ < 2 ? reentrant.call_out(1) : 0, y: p.y };
    },
    peek: (p) => (p && reentrant.memory.view(Float32Array, p, 1)[0]) ?? 0,
  },
});
assert.equal(reentrant.call_out(0.5), 8.5);

// Raw exports, and views when the memory grows.
const growing = await load({ imports, reserve: 8 << 20 });
assert.equal(growing.exports.negate8(5), -5);
const array = growing.memory.array(Float32Array, 2);
const view = array.view;
const derived = view.subarray(1);
view.set([1, 2]);
growing.memory.alloc(4 << 20);
growing.saxpy(xs.length, 2, xs, ys);
assert.equal(growing.sum(view, 2), 3);
growing.memory.alloc(64 << 20);
assert.throws(() => view.length, /the view is stale/);
assert.throws(() => view.fill(0), /the view is stale/);
assert.throws(() => growing.sum(view, 2), /values is stale/);
assert.throws(() => growing.sum(derived, 1), /values is stale/);
assert.throws(() => growing.fill({ count: 1, data: derived }), /data is stale/);
assert.throws(() => growing.memory.copy(derived), /data is stale/);
array.view[0] = 5;
growing.exports.memory.grow(1);
assert.deepEqual([growing.sum(array, 2), growing.sum(array.view, 2)], [7, 7]);

// A second free stops the module, so it gets one of its own.
const { memory } = await load({ imports });
const freed = memory.alloc(8);
memory.free(freed);
assert.throws(() => memory.free(freed), /address \d+ was already freed/);

k.require(true);
assert.throws(() => k.require(false), /kernels\.ispc:\d+.*holds/);
assert.throws(() => k.close(), /load it again/);
