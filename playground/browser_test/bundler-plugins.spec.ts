// Builds a project with each bundler and its plugin from dist/npm, and runs the bundle in Node.

import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { checkout, type Sandbox, test } from "./sandbox";

const project = {
  "package.json": `{ "type": "module" }`,
  "main.ts": `import { load } from "./kernels/scale.ispc";
    import { load as loadShader } from "./fill.slang";
    const values = new Float32Array(1);
    (await loadShader()).fill({ values }, 1);
    export const result: number = (await load()).scale(values[0]!);
    console.log(String(result));`,
  "kernels/scale.ispc": `#include "common.isph"
    export uniform float scale(uniform float x) { return FACTOR * x + OFFSET; }`,
  "kernels/common.isph": `#include "factor.isph"`,
  "include/factor.isph": "#define FACTOR 2",
  "fill.slang": `import constants;
    RWStructuredBuffer<float> values;
    [shader("compute")] [numthreads(1, 1, 1)] void fill() { values[0] = getValue(); }`,
  "constants.slang": "public float getValue() { return 10; }",
};
const options = { includeDirs: ["include"], defines: ["OFFSET=1"], declarations: true };

/** Each edit, and then the program's output or the build's error. */
const edits: [name: string, text: string, expected: string | RegExp][] = [
  ["include/factor.isph", "#define FACTOR 3", "31"],
  ["constants.slang", "public float getValue() { return 20; }", "61"],
  ["kernels/common.isph", '#include "later.isph"', /common\.isph:1:.*later\.isph/],
  ["kernels/later.isph", "#define FACTOR 4", "81"],
  [
    "kernels/scale.ispc",
    "export uniform float scale(uniform float x) { return y; }",
    /scale\.ispc:1:5[34].*"y"/,
  ],
  ["kernels/scale.ispc", "export uniform float scale(uniform float x) { return -x; }", "-20"],
];

function writeFile(sandbox: Sandbox, name: string, text: string): void {
  mkdirSync(dirname(sandbox.path(name)), { recursive: true });
  writeFileSync(sandbox.path(name), text);
}

/** Writes the project, and returns the plugin as the package exports it. */
async function createProject(sandbox: Sandbox, bundler: string) {
  for (const [name, text] of Object.entries(project)) writeFile(sandbox, name, text);
  const { default: createPlugin } = await import(`lanewise/${bundler}`);
  return createPlugin(options);
}

async function expectRebuilds(
  sandbox: Sandbox,
  getOutcome: () => Promise<string> | string,
  watchesMissingFiles = true,
) {
  await expect.poll(getOutcome).toBe("21");
  for (const [name, text, expected] of edits) {
    writeFile(sandbox, name, text);
    if (name === "kernels/later.isph" && !watchesMissingFiles) {
      appendFileSync(sandbox.path("kernels/common.isph"), "\n");
    }
    await expect.poll(getOutcome, `after writing ${name}`).toMatch(expected);
  }
}

test("esbuild rebuilds on each change", async ({ sandbox }) => {
  let outcome = "";
  const runBundle: esbuild.Plugin = {
    name: "run",
    setup: (build) =>
      build.onEnd(async ({ errors: [error] }) => {
        const { file, line, column } = error?.location ?? {};
        outcome = error
          ? `${file}:${line}:${column} ${error.text}`
          : await sandbox.run(["node", "out.js"]);
      }),
  };
  const context = await esbuild.context({
    absWorkingDir: sandbox.path(),
    entryPoints: ["main.ts"],
    outfile: "out.js",
    format: "esm",
    bundle: true,
    minify: true,
    logLevel: "silent",
    plugins: [await createProject(sandbox, "esbuild"), runBundle],
  });
  try {
    await context.watch();
    await expectRebuilds(sandbox, () => outcome);
  } finally {
    await context.dispose();
  }

  // The declarations type the imports and the plugin's options.
  mkdirSync(sandbox.path("node_modules"));
  symlinkSync(checkout, sandbox.path("node_modules/lanewise"));
  const config = `import lanewise from "lanewise/esbuild";
    import { load } from "./kernels/scale.ispc";
    lanewise({ lanes: 4 }).name.length;
    // @ts-expect-error
    lanewise({ lane: 4 });
    // @ts-expect-error
    (await load()).scale("1");`;
  writeFile(sandbox, "config.ts", config);
  const flags = ["--strict", "--noEmit", "--allowArbitraryExtensions", "--module", "preserve"];
  await sandbox.run([join(checkout, "node_modules/.bin/tsc"), ...flags, "main.ts", "config.ts"]);
});

test("vite build rebuilds on each change", async ({ sandbox }) => {
  let outcome = "";
  const watcher = (await vite.build({
    root: sandbox.path(),
    configFile: false,
    logLevel: "silent",
    plugins: [await createProject(sandbox, "vite")],
    build: { watch: {}, lib: { entry: "main.ts", formats: ["es"], fileName: "out" } },
  })) as vite.Rolldown.RolldownWatcher;
  watcher.on("event", async (event) => {
    if (event.code === "ERROR") outcome = event.error.message;
    if (event.code === "BUNDLE_END") outcome = await sandbox.run(["node", "dist/out.js"]);
  });
  try {
    await expectRebuilds(sandbox, () => outcome, false);
  } finally {
    await watcher.close();
  }
});

test("Vite's dev server reloads the page on each change", async ({ sandbox, page }) => {
  const plugin = await createProject(sandbox, "vite");
  const script = `import { result } from "./main.ts"; document.title = result;`;
  writeFile(sandbox, "index.html", `<script type="module">${script}</script>`);
  const server = await vite.createServer({
    root: sandbox.path(),
    configFile: false,
    logLevel: "silent",
    plugins: [plugin],
    server: { host: "127.0.0.1", port: 0 },
  });
  const getOutcome = () =>
    page.evaluate(() => {
      const overlay = document.querySelector("vite-error-overlay");
      return overlay?.shadowRoot?.querySelector(".message")?.textContent ?? document.title;
    });
  try {
    await page.goto((await server.listen()).resolvedUrls?.local[0] ?? "");
    await expectRebuilds(sandbox, () => getOutcome().catch(String)); // it fails during a reload
  } finally {
    await server.close();
  }
});
