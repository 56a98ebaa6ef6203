// Completion and bracket closing must leave correct text as it was typed.

import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";
import { checkout } from "./sandbox";
import type { typeLines } from "./typist";

declare const typist: { typeLines: typeof typeLines };

/** The editor chooses the indentation. */
const splitLines = (text: string) => text.trim().split(/ *\n */);

test("every example can be typed key by key, with completion open", async ({ page }) => {
  const entryPoints = [join(checkout, "playground/browser_test/typist.ts")];
  const bundle = buildSync({ entryPoints, bundle: true, globalName: "typist", write: false });
  await page.addScriptTag({ content: bundle.outputFiles[0]?.text });
  let totalOpenListCount = 0;
  for (const path of globSync(join(checkout, "playground/examples/*/*"))) {
    const lines = splitLines(readFileSync(path, "utf8"));
    const { text, openListCount } = await page.evaluate(
      ({ path, lines }) => typist.typeLines(path, lines),
      { path, lines },
    );
    expect.soft(splitLines(text), path).toEqual(lines);
    totalOpenListCount += openListCount;
  }
  expect(totalOpenListCount).toBeGreaterThan(100);
});
