// Typing a program, running it, and stopping it.

import { expect } from "@playwright/test";
import { imageHeader, painting, printing, test } from "./playground";

test("a first visit opens on a moving picture", async ({ playground, page }) => {
  await playground.open("/");
  await playground.expectState("running");
  await expect(page.locator("#frame-time")).toHaveText(/^\d+\.\d ms/);
  const picture = () => page.locator("canvas").evaluate((c: HTMLCanvasElement) => c.toDataURL());
  const first = await picture();
  await expect.poll(async () => (await picture()) !== first).toBe(true);
});

test("every example runs without a diagnostic", async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" }); // pictures stop after one frame
  await playground.open();
  const titles = await page.locator("#programs .item strong").allTextContents();
  expect(titles.length).toBeGreaterThan(5);
  for (const title of titles) {
    await playground.choose(title);
    await playground.expectState("done");
    await expect(page.locator("#problems"), title).toBeHidden();
    if (await page.locator("canvas").isVisible()) {
      expect((await playground.pixel(639, 399))[3], title).toBe(255);
    } else {
      await expect(playground.output, title).toContainText(/\d/);
    }
  }
});

test("a typed program draws its pixels, at the chosen size", async ({ playground, page }) => {
  await playground.open();
  await playground.editor.press("ControlOrMeta+a");
  await page.keyboard.type(painting("0xFF000000 | width / 10 << 16 | y % 256 << 8 | x % 256"));
  await playground.expectPixel(3, 7, [3, 7, 64, 255]);
  await playground.expectPixel(639, 399, [127, 143, 64, 255]);
  await page.getByLabel("Picture size").selectOption("320");
  await playground.expectPixel(319, 199, [63, 199, 32, 255]);
});

test("an error is underlined, and the last picture stays", async ({ playground, page }) => {
  await playground.open();
  await playground.write(painting("0xFF0000FF"));
  await playground.expectPixel(0, 0, [255, 0, 0, 255]);

  await playground.write(`// one\n\t/* é 😀 */ ${painting("missing")}`);
  await playground.expectState("error");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("missing");
  await expect(page.getByText("Last good picture")).toBeVisible();
  expect(await playground.pixel(0, 0)).toEqual([255, 0, 0, 255]);

  await page
    .locator("#problems")
    .getByRole("button", { name: /missing.*lanes.ispc:2:/ })
    .click();
  for (const _ of "missing") await page.keyboard.press("Delete");
  await page.keyboard.type("0xFF00FF00");
  await playground.expectPixel(0, 0, [0, 255, 0, 255]);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("an endless loop can be stopped, and work goes on", async ({ playground, page }) => {
  await playground.open();
  await playground.write('export void main() { print("before"); while (true) {} }');
  await expect(playground.output).toHaveText("before");
  await playground.expectState("running");
  await playground.button("Stop").click();
  await playground.expectState("done");
  await expect(page.locator("#status")).toHaveText("Stopped");
  await playground.expectProgramWorkers(0);

  await playground.write(`${imageHeader} { print("drawing"); while (true) {} }`);
  await expect(playground.output).toHaveText("drawing");
  await playground.write(printing("after")); // an edit replaces a stuck program too
  await expect(playground.output).toHaveText("after");
  await playground.expectState("done");
});

for (const isIsolated of [true, false]) {
  test(`all output precedes an infinite loop, with isolation ${isIsolated}`, async ({
    playground,
    page,
  }) => {
    if (!isIsolated) {
      await page.route("/?example=lanes", async (route) =>
        route.fulfill({ contentType: "text/html", body: await (await route.fetch()).text() }),
      );
    }
    await playground.open();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(isIsolated);
    await playground.write(`export void main() {
      for (uniform int i = 1; i <= 3000; i++) print("é %\\n", i);
      print("end"); while (true) {} }`);
    await expect(playground.output).toContainText("é 1");
    await expect(async () => {
      await playground.output.press("ControlOrMeta+End");
      await expect(playground.output).toContainText(/é 2999é 3000end$/, { timeout: 500 });
    }).toPass();
    await playground.button("Stop").click();
    await expect(playground.output).toContainText(/é 2999é 3000end$/);
  });
}

test("time can be paused, set and rewound", async ({ playground, page }) => {
  await playground.open();
  await playground.write(painting("0xFF000000 | (int)(time * 4)"));
  await playground.button("Pause").click();
  await playground.expectState("done");
  await page.getByLabel("Time in seconds").fill("12.5");
  await playground.expectPixel(0, 0, [50, 0, 0, 255]);
  await expect(page.locator("#time")).toHaveText("12.5 s");
  await playground.button("Back to the start").click();
  await playground.expectPixel(0, 0, [0, 0, 0, 255]);
  await playground.button("Play").click();
  await expect.poll(async () => (await playground.pixel(0, 0))[0]).toBeGreaterThan(0);
});

test("the lanes reach the program, its IR and its WAT", async ({ playground, page }) => {
  await playground.open();
  await playground.write('export void main() { print("%", programIndex); }');
  await expect(playground.output).toHaveText("[0,1,2,3,4,5,6,7]");
  await page.getByLabel("Lanes", { exact: true }).selectOption("4");
  await expect(playground.output).toHaveText("[0,1,2,3]");
  await playground.showCode("IR");
  await expect(page.locator("#ir")).toContainText("module lanes 4");
  await playground.showCode("WAT");
  await expect(page.locator("#wat")).toContainText("(module");
  await page.reload();
  await expect(page.getByLabel("Lanes", { exact: true })).toHaveValue("4");
  await expect(playground.output).toHaveText("[0,1,2,3]");
});

test("a program with no entry point says so, and has its listings", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.write("export void twice(uniform float a[]) { a[programIndex] *= 2; }");
  await expect(page.getByText("Compiled, with nothing to run")).toBeVisible();
  await playground.expectState("done");
  await playground.showCode("IR");
  await expect(page.locator("#ir")).toContainText("@twice");
});

test("printed text stays text, and is capped", async ({ playground, page }) => {
  await playground.open();
  await playground.write(printing("<b>héllo</b>"));
  await expect(playground.output).toHaveText("<b>héllo</b>");
  await playground.write(
    'export void main() { for (uniform int i = 0; i < 300000; i++) print("line %\\n", i); }',
  );
  await playground.expectState("done");
  await playground.output.press("ControlOrMeta+End");
  await expect(page.getByText("Output stops here")).toBeVisible();
});
