// What the page does when the compiler misbehaves or does not arrive.

import { expect, type Page } from "@playwright/test";
import { printing, test } from "./playground";

/** Runs in the compiler's worker, and makes the real compiler fail when the source asks it to. */
function plantFaults(): void {
  let compile: (request: string) => string;
  let ruined = false;
  const faulty = (request: string) => {
    ruined ||= request.includes("CRASH");
    if (ruined) throw new RangeError("planted crash");
    while (request.includes("HANG"));
    if (!request.includes("PANIC")) return compile(request);
    return JSON.stringify({ ok: false, diagnostics: [], outputs: {}, fault: "planted <i>panic" });
  };
  Object.defineProperty(globalThis, "lanewiseCompile", {
    get: () => faulty,
    set: (real) => {
      compile = real;
    },
  });
}

async function useFaultyCompiler(page: Page): Promise<void> {
  await page.route("**/compiler-worker.js", async (route) => {
    const script = await (await route.fetch()).text();
    await route.fulfill({ contentType: "text/javascript", body: `(${plantFaults})();${script}` });
  });
}

for (const [trigger, report] of [
  ["PANIC", "planted <i>panic"],
  ["CRASH", "planted crash"],
  ["HANG", "did not respond in 30 seconds"],
] as const) {
  test(`a compiler ${trigger} shows as a fault, and loses no text`, async ({
    playground,
    page,
  }) => {
    await useFaultyCompiler(page);
    await page.clock.install();
    await playground.open();
    await playground.write(printing(trigger));
    await expect(page.getByText("Saved in this browser")).toBeVisible();
    if (trigger === "HANG") await page.clock.fastForward(31_000);

    await expect(page.locator("#fault")).toContainText(report);
    await expect(page.locator("#fault")).toContainText("a bug in Lanewise");
    await playground.expectState("error");
    await expect(playground.editor).toHaveText(printing(trigger));

    await playground.write(printing("recovered"));
    await expect(playground.output).toHaveText("recovered");
    await expect(page.locator("#fault")).toBeHidden();
  });
}

test("progress shows, and typing works, while the compiler loads", async ({ playground, page }) => {
  const held = new Promise<() => Promise<void>>((resolve) => {
    void page.route("**/compiler-ispc.wasm", (route) => resolve(() => route.continue()));
  });
  await page.goto("/");
  await playground.write(printing("early"));
  await playground.expectState("loading");
  const progress = page.getByRole("progressbar");
  await expect(progress).toBeVisible();
  const share = await progress.evaluate((bar: HTMLProgressElement) => bar.position);
  expect(share).toBeGreaterThan(0.1);
  expect(share).toBeLessThan(0.9);
  await (await held)();
  await expect(playground.output).toHaveText("early");
});

test("a compiler that cannot be fetched is reported, and an edit tries again", async ({
  playground,
  page,
}) => {
  await page.route("**/compiler-ispc.wasm", (route) => route.fulfill({ status: 404 }), {
    times: 1,
  });
  await page.goto("/?example=lanes");
  await expect(page.getByText("The compiler could not be loaded").first()).toBeVisible();
  await expect(playground.editor).toContainText("programCount");
  await playground.expectState("error");
  await playground.write(printing("second try"));
  await expect(playground.output).toHaveText("second try");
});
