// WGSL must give the CPU's results, for each of the project's Slang programs that it can express.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { buildSync } from "esbuild";
import type { onBothDevices } from "./both-devices";
import { checkout } from "./sandbox";
import { test } from "./swiftshader";

declare const harness: { onBothDevices: typeof onBothDevices };

/** Of the rest of the corpus, wazero_test/testdata/shader_errors.txt lists what WGSL rejects. */
const mustRun = /^playground\/|\/slang\/(?:dispatch|generics|derivative)/;

/** These rest on what only the CPU promises. */
const cpuOnly = [
  "slang/checking.slang", // a literal half
  "slang/invocations.slang", // atomics on halves
  "slang/memory.slang", // what lies outside a buffer
  "slang/parentheses.slang", // a variable called half
  "slang_library/math.slang", // infinities and NaNs
  "slang_library/out_of_bounds.slang", // what lies outside an array
  "slang_library/wave_masks.slang", // 32 lanes in a wave
  "slang_library/wide_atomics.slang", // atomics on halves
];

/**
 * WGSL has no double, and SwiftShader no half. With others in their place a program may miss
 * some of its own expectations, but must miss the same on both devices.
 */
const defines = ["double=float", "half=float"].flatMap((define) =>
  ["", "2", "3", "4"].map((length) => define.replace(/\w+/g, `$&${length}`)),
);

/** A GPU's mathematics may be off in its last bits. */
const floatTolerance = 2e-4;

function filesIn(directory: string): Record<string, string> {
  const path = join(checkout, directory);
  const names = readdirSync(path).filter((name) => name.includes(".slang"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(path, name), "utf8")]));
}

const examples = readdirSync(join(checkout, "playground/examples")).filter((n) => !n.includes("."));
const programs = [
  ...[
    "playground/browser_test/testdata/webgpu",
    "wazero_test/testdata/slang",
    "wazero_test/testdata/slang_library",
  ].flatMap((directory) => {
    const files = filesIn(directory);
    return Object.keys(files).map((main) => ({ directory, files, main }));
  }),
  ...examples.map((name) => {
    const directory = `playground/examples/${name}`;
    return { directory, files: filesIn(directory), main: `${name}.slang` };
  }),
].filter(({ files, main }) => main.endsWith(".slang") && main in files);

async function check(page: Page, { directory, files, main }: (typeof programs)[0]) {
  const name = `${directory.split("/").pop()}/${main}`;
  if (cpuOnly.includes(name)) return;
  const {
    rejection,
    printed,
    buffers = [],
    picture,
  } = await page.evaluate(
    ({ files, main, defines }) => harness.onBothDevices(files, main, defines),
    { files, main, defines },
  );
  if (rejection && !mustRun.test(`${directory}/${main}`))
    return expect.soft(rejection, name).toMatch(/WGSL|GPU/);
  if (rejection) throw new Error(rejection);
  expect.soft(printed?.gpu, name).toBe(printed?.cpu);
  expect.soft(Boolean(printed?.cpu || picture || buffers.length), `${name} has results`).toBe(true);
  for (const { name: buffer, isBlank, worst } of buffers) {
    expect.soft(isBlank, `${name}: ${buffer} is blank`).toBe(false);
    const error = worst?.error ?? 0;
    expect.soft(error, `${name}: ${buffer} ${JSON.stringify(worst)}`).toBeLessThan(floatTolerance);
  }
  if (picture) {
    expect.soft(picture.shades, name).toBeGreaterThan(8);
    expect.soft(picture.mean, name).toBeLessThan(0.5);
  }
}

test("WebGPU gives the CPU's results", async ({ page }) => {
  test.slow();
  const entryPoints = [join(checkout, "playground/browser_test/both-devices.ts")];
  const bundle = buildSync({ entryPoints, bundle: true, globalName: "harness", write: false });
  await page.goto("/tour.css");
  await page.evaluate(`${bundle.outputFiles[0]?.text}; globalThis.harness = harness; 0`);
  for (const program of programs) {
    await check(page, program).catch((error) => expect.soft(error, program.main).toBeUndefined());
  }
});
