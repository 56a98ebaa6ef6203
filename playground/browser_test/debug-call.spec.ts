// The debugger and the heat map on a call from the Call tab.

import { expect } from "@playwright/test";
import { cellsOf, test } from "./workbench";

const clip = `export void clip(uniform int count, uniform float limit, uniform float values[]) {
    foreach (i = 0 ... count)
        if (values[i] > limit)
            values[i] = limit;
}`;

test("a program with no main is debugged and measured", async ({ workbench, playground, page }) => {
  const status = page.locator("#debug-status");
  await workbench.open(clip);
  await workbench.field("count").fill("16");
  await workbench.field("limit").fill("5.5");
  await playground.button("Debug").click();
  await expect(status).toContainText("Before line 2");
  for (const _ of [1, 2]) await playground.button("Step over").click();
  await expect(status).toHaveText("Before line 4: 2 of 8 lanes on.");
  await expect(page.locator('[data-path="limit"] td')).toHaveText(["5.5"]);

  const getWorstLine = async () => (await cellsOf(page.locator("#heat tbody tr")))[0];
  await playground.button("Heat map").click();
  await expect(page.locator("#heat")).toContainText("One call of clip");
  await expect.poll(getWorstLine).toEqual(["line 4", "2", "62%", "6", "values[i] = limit;"]);
  await playground.showTab("Call");
  await workbench.field("limit").fill("14.5");
  await playground.showTab("Debug");
  await expect.poll(getWorstLine).toEqual(["line 4", "1", "12%", "7", "values[i] = limit;"]);
  await playground.showTab("Call");
  await workbench.field("Size of values").fill("15");
  await playground.showTab("Debug");
  await playground.button("Debug from the start").click();
  await playground.button("Continue").click();
  await expect(page.locator("#debug-mistake")).toContainText(
    'read in lane 7: 4 bytes at offset 60 of "values", which has 60',
  );
});

test("every kind of argument reaches the debugger, with the program's flags", async ({
  workbench,
  playground,
  page,
}) => {
  await workbench.open(`struct Pair { int8 low; double high; };
    struct Span { float *data; };
    export void main() { print("main"); }
    export uniform Pair show(uniform int8 small, uniform int64 large, uniform float16 half, uniform bool flag,
                             uniform Pair pair, uniform Span span, uniform int &counter) {
      print("% % % % % % % % %", small, large, half, flag, pair.low, pair.high, span.data[K], counter, K);
      return pair;
    }`);
  await playground.setOptions("-DK=3");
  const values = {
    small: "-5",
    large: "-9007199254740993",
    half: "1.5",
    "pair.low": "-2",
    "pair.high": "0.25",
    counter: "9",
  };
  for (const [name, value] of Object.entries(values)) await workbench.field(name).fill(value);
  await workbench.field("flag").selectOption("true");
  await playground.button("Debug").click();
  await playground.button("Continue").click();
  const output = page.locator("#debug-output");
  await expect(output).toHaveText("-5 -9007199254740993 1.500000 true -2 0.250000 3.000000 9 3");
  await page.getByLabel("What to run").selectOption("The program");
  await playground.button("Debug from the start").click();
  await playground.button("Continue").click();
  await expect(output).toHaveText("main");
});
