// The Call tab sizes arrays from the compiler's access ranges, fits arguments to files, checks
// bounds and saves results.

import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { decode } from "fast-png";
import { evaluate } from "../web/call/formulas";
import { fitToFile, inferLayout, type Layout } from "../web/call/sizes";
import { png, test, type Workbench } from "./workbench";

async function expectFields(workbench: Workbench, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) {
    await expect.soft(workbench.field(label), label).toHaveValue(value);
  }
}

async function save(workbench: Workbench, label: string): Promise<Buffer> {
  const download = workbench.page.waitForEvent("download");
  await workbench.field(label).click();
  return readFile(await (await download).path());
}

test("size formulas have parentheses, division and members", () => {
  const numbers = new Map(Object.entries({ n: "7", "mesh.count": "0x10" }));
  const formulas = { "(n+2)*2": 18, "n/2": 3, "max(n, mesh.count) - -1": 17, "n % 4 × 2": 6 };
  for (const [formula, expected] of Object.entries(formulas)) {
    expect.soft(evaluate(formula, numbers), formula).toBe(expected);
  }
  expect(() => evaluate("m + 1", numbers)).toThrow('"m" is not an argument');
  expect(() => evaluate("(n", numbers)).toThrow('"(n" is not a formula');
  expect(() => evaluate("n ^ 2", numbers)).toThrow("a size takes numbers, arguments");
});

test("arguments are solved for the size of a file", () => {
  const padded = { width: "w", height: "h", rowLength: "w + 2", rowStride: "w + 2" };
  const strided = { width: "n", rowLength: "n * inc", rowStride: "n * inc" };
  const matrix = { width: "w", height: "h", rowLength: "w", rowStride: "w" };
  const cases: [size: string, columns: number, rows: number, expected: string, layout?: Layout][] =
    [
      ["(n + 2) * 2", 1, 10, "n=3"],
      ["n / 2", 1, 10, "n=20"],
      ["n * inc", 1, 10, "n=5", strided],
      ["h * w * 3", 6, 5, "w=2 h=5", { ...matrix, rowLength: "w * 3", rowStride: "w * 3" }],
      ["h * w", 6, 5, "w=6 h=5"],
      ["(w + 2) * (h + 2)", 6, 5, "w=4 h=3", padded],
      ["w * h + w", 6, 5, "w=6 h=5", matrix],
      ["w * h", 1, 56, "", matrix],
    ];
  const initial = new Map(Object.entries({ n: "1000", inc: "2", w: "8", h: "7" }));
  for (const [size, width, height, expected, layout = inferLayout(size)] of cases) {
    const fitted = fitToFile(size, layout, initial, new Set(), width * height, { width, height });
    const changes = [...fitted].filter(([name, value]) => value !== initial.get(name));
    expect.soft(changes.map((change) => change.join("=")).join(" "), size).toBe(expected);
  }
});

test("sizes follow the accesses, through macros, calls and structs", async ({ workbench }) => {
  await workbench.open(`
    #define AT(array, index) array[index]
    struct Grid { int cols, rows; float * uniform cells; };
    static void clear(uniform float p[], uniform int count) { foreach (i = 0 ... count) p[i] = 0; }
    export void f(uniform int howMany, uniform int m, uniform Grid &grid, uniform float padded[], uniform float half[],
                  uniform float xyz[], uniform float both[], uniform uint8 bytes[], uniform float table[], uniform float any[]) {
        clear(padded, (howMany + 2) * 2); clear(half, howMany / 2); clear(both, howMany); clear(both, m);
        foreach (i = 0 ... howMany) AT(xyz, 3 * i + 1) = table[bytes[i]] + any[(int)xyz[3 * i]];
        foreach (y = 1 ... grid.rows - 1, x = 1 ... grid.cols - 1) grid.cells[y * grid.cols + x] = 1;
    }`);
  await expectFields(workbench, {
    howMany: "16",
    "Size of padded": "howMany * 2 + 4",
    "Size of half": "howMany / 2",
    "Size of xyz": "howMany * 3",
    "Size of both": "max(howMany, m)",
    "Size of table": "256",
    "Size of grid.cells": "grid.cols * grid.rows",
  });
  await workbench.call(/^Finished, at 8 lanes$/);
});

test("an image sets the strides and channels, and the result is saved", async ({ workbench }) => {
  await workbench.open(`
    export void green(uniform int width, uniform int height, uniform int stride, uniform int channels,
                      uniform int outStride, const uniform uint8 source[], uniform uint8 out[]) {
        foreach (y = 0 ... height, x = 0 ... width) out[y * outStride + x] = source[y * stride + x * channels + 1];
    }`);
  await expectFields(workbench, { width: "256", stride: "1024", channels: "4", outStride: "256" });
  const greens = [100, 110, 120, 130, 140, 150];
  const pixels = greens.map((green) => [1, green, 2]);
  await workbench.pick("source", "photo.png", png(3, pixels));
  await expectFields(workbench, {
    width: "3",
    height: "2",
    stride: "9",
    channels: "3",
    outStride: "3",
  });
  await workbench.call(/^Finished, at 8 lanes$/);
  const shades = greens.flatMap((green) => [green, green, green, 255]);
  expect(await workbench.pixels("out")).toEqual(shades);
  expect([...decode(await save(workbench, "Save PNG of out")).data]).toEqual(shades);
  expect(String(await save(workbench, "Save CSV of out"))).toBe("100,110,120\n130,140,150\n");
  expect([...(await save(workbench, "Save bytes of out"))]).toEqual(greens);
});

test("a vector leaves a matrix's shape alone, and a read past its end is reported", async ({
  workbench,
}) => {
  await workbench.open(`
    export void multiply(uniform int rows, uniform int cols, uniform float A[], uniform float x[], uniform float y[]) {
        for (uniform int r = 0; r < rows; r++) {
            float sum = 0;
            foreach (c = 0 ... cols) sum += A[r * cols + c] * x[c];
            y[r] = reduce_add(sum);
        }
    }`);
  await workbench.pick("A", "A.csv", "1,2,3\n4,5,6\n");
  await workbench.pick("x", "long.csv", "1\n10\n100\n1000\n");
  await workbench.call();
  await expectFields(workbench, { rows: "2", cols: "3" });
  await workbench.expectTable("y", ["0 0 321", "1 0 654"]);
  await expect(workbench.warnings).toHaveText([
    "x has 3 elements, and its file 4. The rest are left out.",
  ]);

  await workbench.field("Remove the file of x").click();
  await workbench.field("Size of x").fill("(cols + 1) / 2");
  await workbench.call(/with out-of-bounds accesses$/);
  await expect(workbench.warnings).toHaveText([
    /^program.ispc:5:\d+: Out-of-bounds read of x\[2\]: x has 2 elements.$/,
  ]);
});

test("a form takes thousands of fields", async ({ workbench }) => {
  const members = Array.from({ length: 2000 }, (_, index) => `m${index}`).join(", ");
  await workbench.open(`struct S { float ${members}; };
    export uniform float last(uniform S s) { return s.m1999; }`);
  await workbench.field("s.m1999").fill("2.5");
  await workbench.call();
  await workbench.expectValues({ result: "2.5" });
});
