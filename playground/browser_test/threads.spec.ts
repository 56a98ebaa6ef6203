// Tasks and thread groups run in several workers, in the playground and in a binding.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { imageHeader, test } from "./playground";
import { checkout } from "./sandbox";

const contention = join(checkout, "wazero_test/testdata/threads/contention.ispc");
const quiet = readFileSync(contention, "utf8").replace(/print\("task.*;/, ";");

function inMain(statement: string): string {
  return `${quiet}\nexport void main() { ${statement} }`;
}

test.describe("the playground", () => {
  let cores = 0;
  test.beforeEach(async ({ playground, page }) => {
    await playground.open();
    expect(await page.evaluate("crossOriginIsolated")).toBe(true);
    cores = Math.min(await page.evaluate(() => navigator.hardwareConcurrency), 16);
    test.skip(cores === 1, "it uses threads only where there are several cores");
  });

  test("gives right answers under contention, and tells of a failure", async ({
    playground,
    page,
  }) => {
    const calls = "threadsAtWork(), nested(), atomics(), maskedStores(), heapAndStacks()";
    await playground.write(inMain(`print("% % % % %", ${calls});`));
    await expect(playground.output).toHaveText(`${cores} 6765 true true true`);
    for (const [how, reason] of ["by zero", "zero == 1", "Stack overflow"].entries()) {
      await playground.write(inMain(`fail(${how}, spoiled);`));
      await expect(page.locator("#failure")).toContainText(
        new RegExp(`\\.ispc:\\d+:\\d+: .*${reason}`),
      );
    }
  });

  test("stops every thread", async ({ playground }) => {
    await playground.write(
      "task void endless() { for (;;) clock(); } export void main() { launch[64] endless(); }",
    );
    await playground.expectProgramWorkers(cores);
    await playground.button("Stop").click();
    await playground.expectProgramWorkers(0);
  });

  test("keeps tasks that print in order", async ({ playground }) => {
    await playground.write(
      'task void t() { print("%/% ", taskIndex, threadCount); } export void main() { launch[3] t(); }',
    );
    await expect(playground.output).toHaveText("0/1 1/1 2/1");
  });

  test("draws on all threads, and downloads the plain module", async ({ playground, page }) => {
    await playground.write(`
      task void row(uniform int width, uniform uint32 pixels[]) {
        foreach (x = 0 ... width) pixels[taskIndex * width + x] = 0xff000000 | taskIndex % 256 << 8 | threadCount;
      }
      ${imageHeader} { launch[height] row(width, pixels); }`);
    await playground.expectPixel(5, 200, [cores, 200, 0, 255]);
    await expect(page.locator("#frame-time")).toContainText(`on ${cores} threads`);
    const started = page.waitForEvent("download");
    await playground.button("Download").click();
    await page.getByRole("button", { name: /\.wasm/ }).click();
    const module = new WebAssembly.Module(readFileSync(await (await started).path()));
    expect(WebAssembly.Module.imports(module)).toEqual([]);
  });

  test("shares out thread groups", async ({ playground }) => {
    await playground.upload({
      "count.slang": `import playground;
        [playground::ZEROS(1)] RWStructuredBuffer<int> total;
        groupshared int mine[64];
        [shader("compute")] [numthreads(64, 1, 1)] [playground::CALL(1280000, 1, 1)]
        void count(uint group: SV_GroupID, uint i: SV_GroupIndex) {
          mine[i] = int(group);
          GroupMemoryBarrierWithGroupSync();
          InterlockedAdd(total[0], int(mine[63 - i] == int(group)));
        }
        [shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
        void show() { printf("%d", total[0]); }`,
    });
    await expect(playground.output).toHaveText("1280000");
  });
});

for (const [address, threads] of [
  ["/", 3],
  ["about:blank", 1],
] as const) {
  test(`a binding runs on ${threads} threads at ${address}`, async ({ browser, baseURL }) => {
    const flags = ["build", contention, "--threads", "--emit", "js"];
    const binding = execFileSync(join(checkout, "dist/lanewise"), flags).toString("base64");
    const page = await browser.newPage({ baseURL, bypassCSP: true });
    await page.goto(address);
    const results =
      await page.evaluate(`import("data:text/javascript;base64,${binding}").then(async ({ load }) => {
      let printed = "";
      const k = await load({ threads: 3, print: (text) => { printed += text; } });
      k.chorus();
      const lines = printed.match(/^task \\d+ says \\d+ and \\d+$/gm).length;
      return [k.threadsAtWork(), lines, k.nested(), k.atomics(), k.maskedStores(), k.heapAndStacks()];
    })`);
    expect(results).toEqual([threads, 3200, 6765, true, true, true]);
    await page.close();
  });
}
