// How the Compare tab reads and compares buffers. These tests need no page.

import { expect, test } from "@playwright/test";
import { compareBuffers } from "../web/gpu/compare-buffers";
import type { Region, Scalar } from "../web/protocol";

function compare(type: Scalar | Partial<Region>, cpu: ArrayBufferView, gpu: ArrayBufferView) {
  const element = typeof type === "string" ? { scalar: type } : type;
  const region: Region = { name: "b", elementSize: 1, extent: [1, 1, 1], ...element };
  const outcomes = [cpu, gpu].map(({ buffer }) => ({ regions: [new Uint8Array(buffer)] }));
  return compareBuffers(region, { region: 0, size: cpu.byteLength }, outcomes, false);
}

test("16-bit and 64-bit buffers are read as their own types", () => {
  expect(compare("int16", Int16Array.of(1, -300), Int16Array.of(1, 300))).toEqual({
    ...{ count: 2, differing: 1, rounded: 0 },
    worst: { label: "[1]", cpu: "-300", gpu: "300", error: 600 },
  });
  const large = 2n ** 63n;
  expect(compare("uint64", BigUint64Array.of(large), BigUint64Array.of(large + 1n))).toEqual({
    ...{ count: 1, differing: 1, rounded: 0 },
    worst: { label: "[0]", cpu: "9223372036854775808", gpu: "9223372036854775809", error: 1 },
  });
  expect(compare("float64", Float64Array.of(1, 0.1), Float64Array.of(1, 0.25))).toMatchObject({
    ...{ count: 2, differing: 1 },
    worst: { label: "[1]", cpu: "0.1", gpu: "0.25" },
  });
});

test("floats within 4 ULP differ only by rounding", () => {
  const ulp = 2 ** -23;
  const cpu = Float32Array.of(1, 1, 2 ** 30, Number.NaN, 0);
  const gpu = Float32Array.of(1 + 4 * ulp, 1 + 5 * ulp, 2 ** 30 + 128, Number.NaN, -0);
  expect(compare("float32", cpu, gpu)).toMatchObject({
    ...{ count: 5, differing: 1, rounded: 2 },
    worst: { label: "[1]" },
  });
  expect(compare("float16", Uint16Array.of(0x3c00), Uint16Array.of(0x3c01)).rounded).toBe(1);
  expect(compare("float64", Float64Array.of(0.3), Float64Array.of(0.1 + 0.2)).rounded).toBe(1);
  const special = Float32Array.of(Infinity, Number.NaN, 0);
  expect(compare("float32", special, Float32Array.of(1, 1, 1e-30)).differing).toBe(3);
});
