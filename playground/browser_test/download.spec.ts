// What a visitor downloads stays within its budget.

import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { printing, test } from "./playground";

test("a typed ISPC program shows its result within 3 MB, and each larger build loads when needed", async ({
  playground,
  page,
}) => {
  const compilerNames: string[] = [];
  const compressedSizes: Promise<number>[] = [];
  page.on("request", (request) => {
    const { protocol, pathname } = new URL(request.url());
    if (protocol !== "http:") return;
    if (/^\/compiler.*wasm$/.test(pathname)) compilerNames.push(pathname);
    const body = page.request.get(request.url()).then((response) => response.body());
    compressedSizes.push(body.then((bytes) => gzipSync(bytes).length));
  });
  await playground.open("/");
  await playground.write(printing("typed"));
  await expect(playground.output).toHaveText("typed");
  const byteCount = (await Promise.all(compressedSizes)).reduce((sum, size) => sum + size);
  expect(byteCount).toBeLessThanOrEqual(3_000_000);
  expect(compilerNames).toEqual(["/compiler-ispc.wasm"]);

  const shader = '[shader("compute")] [numthreads(1, 1, 1)] void main() { printf("from Slang"); }';
  await playground.upload({ "main.slang": shader });
  await expect(playground.output).toHaveText("from Slang");
  await playground.choose("Meet the gang");
  await playground.expectState("done");
  expect(compilerNames).toEqual(["/compiler-ispc.wasm", "/compiler-cpu.wasm"]);
  await Promise.all(compressedSizes);
});

test("embed.js is at most 15 kB compressed", async ({ request }) => {
  const response = await request.get("/embed.js");
  expect(response.ok()).toBe(true);
  expect(gzipSync(await response.body()).length).toBeLessThanOrEqual(15_000);
});
