// The download that holds a module and its bindings.

import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { test } from "./playground";

const programs = [
  {
    file: "twice.ispc",
    text: "export void twice(uniform float xs[], uniform int n) { foreach (i = 0 ... n) xs[i] *= 2; }",
    call: "k.twice(xs, 3)",
    extra: "twice.h",
  },
  {
    file: "twice.slang",
    text: 'RWStructuredBuffer<float> xs; [shader("compute")] [numthreads(4, 1, 1)] void twice(uint i: SV_DispatchThreadID) { xs[i] *= 2; }',
    call: "k.twice({ xs }, 1)",
    extra: "twice.json",
  },
];

for (const { file, text, call, extra } of programs) {
  test(`the binding of ${file} downloads, and runs in a page`, async ({ playground, page }) => {
    await playground.openFiles({ [file]: text });
    const started = page.waitForEvent("download");
    await playground.button("Download").click();
    await page.getByRole("button", { name: "twice-bindings.zip" }).click();
    const files = unzipSync(await readFile(await (await started).path()));

    const names = ["twice.wasm", "twice.wat", "twice.js", "twice.d.ts", "twice.go", extra];
    expect(Object.keys(files)).toEqual(names);
    const read = (name: string) => files[name] ?? new Uint8Array();
    expect(WebAssembly.validate(new Uint8Array(read("twice.wasm")))).toBe(true);
    for (const name of names) expect(strFromU8(read(name))).toContain("twice");

    await page.goto("about:blank");
    const address = `data:text/javascript;base64,${Buffer.from(read("twice.js")).toString("base64")}`;
    const doubled = await page.evaluate(`import("${address}").then(async ({ load }) => {
      const [k, xs] = [await load(), Float32Array.of(1, 2, 3)];
      ${call};
      return [...xs];
    })`);
    expect(doubled).toEqual([2, 4, 6]);
  });
}
