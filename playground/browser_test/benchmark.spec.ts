// The Benchmark tab. The times themselves depend on the machine, so only their relations are checked.

import { expect, type Page } from "@playwright/test";
import { painting } from "./playground";
import { cellsOf, saxpy, test } from "./workbench";

async function benchmark(page: Page): Promise<string[][]> {
  await page.getByRole("button", { name: "Benchmark" }).click();
  const status = page.locator("#benchmark").getByRole("status");
  await expect(status).toHaveText(/Checking|Timing/);
  await expect(status).toHaveText("Finished");
  return cellsOf(page.locator("#benchmark tbody tr"));
}

const verdicts = (rows: string[][]) => rows.map((row) => `${row[0]} ${row[4]}`);
const agreeing = ["1 reference", "4 same", "8 same", "16 same"];

function nanoseconds(text = ""): number {
  const [figure, unit = ""] = text.split("\u00a0");
  return Number(figure) * 1000 ** ["ns", "µs", "ms", "s"].indexOf(unit);
}

test("a call is timed at each width, from the same memory every time", async ({
  workbench,
  page,
}) => {
  await workbench.open(
    `uniform int calls;${saxpy.replace("{", "{ assert(++calls == 1 && y[1] == 1);")}`,
  );
  const rows = await benchmark(page);
  expect(verdicts(rows)).toEqual(agreeing);
  for (const [, spread = "", median, speedUp = ""] of rows) {
    const [least, most] = spread.split(" to ").map((text) => nanoseconds(text));
    expect(nanoseconds(median)).toBeGreaterThanOrEqual(least ?? NaN);
    expect(nanoseconds(median)).toBeLessThanOrEqual(most ?? NaN);
    const ratio = nanoseconds(rows[0]?.[2]) / nanoseconds(median);
    expect(Number.parseFloat(speedUp) / ratio).toBeCloseTo(1, 1);
  }
  await workbench.expectAccessible();

  const warning = page.locator("#benchmark .warning");
  await expect(warning).toBeHidden();
  await page.getByRole("tab", { name: "Call" }).click();
  await workbench.field("count").fill("5");
  await page.getByRole("tab", { name: "Benchmark" }).click();
  await expect(warning).toBeVisible();
  await expect(warning).toContainText("Out of date: the Call tab changed");
});

test("a benchmark says where the widths disagree", async ({ playground, page }) => {
  await playground.open();
  await playground.write(
    painting("x == 5 && y == 2 && programCount == 8 ? 0xff000007 : 0xff000000"),
  );
  const rows = await benchmark(page);
  expect(verdicts(rows)).toEqual(["1 reference", "4 same", "8 differ", "16 same"]);
  await expect(page.locator("#benchmark li")).toHaveText([
    "At 8 lanes: pixels[x 5, y 2].r is 7, and 0 at 1 lane. It differs in 1 of 1,024,000 values.",
  ]);
  await expect(page.locator("#status")).toHaveText("Paused");

  await playground.write(
    `export void main() { assert(programCount < 16); print("a\\n%\\n", programCount / 8); }`,
  );
  await expect(page.locator("#benchmark .warning")).toBeVisible();
  expect(verdicts(await benchmark(page))).toEqual([
    "1 reference",
    "4 same",
    "8 differ",
    "16 failed",
  ]);
  await expect(page.locator("#benchmark li")).toHaveText([
    'At 8 lanes: Printed line 2 is "1", and "0" at 1 lane.',
    /^At 16 lanes: .*programCount < 16/,
  ]);
});

test("a Slang program's dispatches are timed", async ({ playground, page }) => {
  await playground.open("/?example=ripples");
  await page.getByLabel("Picture size").selectOption("160");
  expect(verdicts(await benchmark(page))).toEqual(agreeing);
  await expect(page.locator("#benchmark h2")).toHaveText("one frame of 160 × 100");

  const warning = page.locator("#benchmark .warning:visible");
  await playground.button("Fold the picture away").click();
  await page.getByLabel("Picture size").selectOption("320");
  await expect(warning).toContainText("the picture size changed");
  await playground.write("syntax error");
  await expect(warning).toContainText("the program changed");
});

test("typing goes on during a benchmark, which can be stopped", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open("export void spin() { while (true) {} }");
  await playground.button("Benchmark").click();
  const tab = page.locator("#benchmark");
  await expect(tab.getByRole("status")).toHaveText("Checking and warming up 1 lane");
  await playground.write("export void main() { missing(); }");
  await expect(page.locator("#status")).toHaveText("1 error");
  await tab.getByRole("button", { name: "Stop" }).click();
  await expect(tab.getByRole("status")).toHaveText("Stopped");
  await playground.expectProgramWorkers(0);
});
