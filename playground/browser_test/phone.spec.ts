// The page and an embed at a phone's width, and the controls after Stop, Remove and Undo.

import { expect, type Locator } from "@playwright/test";
import { block, element, test as embedTest } from "./embedding";
import { printing, test } from "./playground";

const width = 360;
test.use({ viewport: { width, height: 720 } });

const longName = "theAmountOfRedThatIsMixedIntoEveryPixelOfTheImageBeforeItIsShown";
const red = `import playground; import rendering;
[playground::SLIDER(10, 0, 255)] uniform int ${longName};
[shader("compute")] [numthreads(8, 8, 1)] [playground::CALL::SIZE_OF("outputTexture")]
void draw(uint2 at: SV_DispatchThreadID) { outputTexture.Store(at, float4(${longName} / 255.0, 0, 0, 1)); }`;

async function expectInside(inner: Locator, outer: Locator) {
  const [box, frame] = [await inner.boundingBox(), await outer.boundingBox()];
  if (!box || !frame) throw new Error("an element is not visible");
  expect(box.x).toBeGreaterThanOrEqual(frame.x - 1);
  expect(box.x + box.width).toBeLessThanOrEqual(Math.min(frame.x + frame.width, width) + 1);
}

test("the toolbar is one row, and the image's controls work or are disabled after Stop", async ({
  playground,
  page,
}) => {
  const [toolbar, slider] = [page.locator(".toolbar"), page.getByLabel(longName)];
  await playground.open();
  expect((await toolbar.boundingBox())?.height).toBeLessThan(50);
  await expect(playground.button("Open")).toBeHidden();
  await playground.button("More commands").click();
  await playground.upload({ "red.slang": red });
  await playground.expectPixel(0, 0, [10, 0, 0, 255]);
  await expectInside(playground.button("GPU"), toolbar);
  await playground.button("More commands").click();
  expect((await toolbar.boundingBox())?.height).toBeLessThan(50);
  await expectInside(page.locator("#controls label span"), page.locator("#controls"));

  await playground.button("Stop").press("Enter");
  await expect(playground.button("Run")).toBeFocused();
  await expect(slider).toBeDisabled();
  await expect(page.getByLabel("Time in seconds")).toBeDisabled();
  await page.getByLabel("Picture size").selectOption("160");
  await expect(page.locator("canvas")).toHaveJSProperty("width", 160);
  await slider.fill("200");
  await playground.expectPixel(0, 0, [200, 0, 0, 255]);
  await page.getByLabel("Time in seconds").fill("7");
  await expect(page.locator("#time")).toHaveText("7.0 s");
  await playground.button("Stop").click();
  await playground.button("Back to the start").click();
  await expect(page.locator("#time")).toHaveText("0.0 s");
});

test("the open file's tab is in view, and has the focus after Remove", async ({
  playground,
  page,
}) => {
  const [strip, current] = [
    page.locator(".source .tabs"),
    page.locator('.source .tab[aria-current="true"]'),
  ];
  await playground.open();
  await playground.button("More commands").click();
  const headers = [1, 2, 3, 4, 5].map((number) => [`header${number}.isph`, ""]);
  await playground.upload({ ...Object.fromEntries(headers), "last.ispc": printing("last") });
  await expect(playground.output).toHaveText("last");
  await expectInside(current, strip);
  await playground.fileTabs.first().click();
  await playground.button("Remove this file").press("Enter");
  await expect(current).toHaveText("header2.isph");
  await expect(current).toBeFocused();
  await playground.button("last.ispc").click();
  await playground.button("Undo").press("Enter");
  await expect(current).toHaveText("header1.isph");
  await expectInside(current, strip);
  await expect(playground.editor).toBeFocused();
});

embedTest("an embed contains its sliders, and marks stale types", async ({ docs, page }) => {
  await page.setViewportSize({ width, height: 720 });
  const struct = "//@ types\nstruct Pair { int low, high; };";
  await docs.open(
    element('language="slang" size="64x32" autorun', block(red)) +
      element('language="ispc" autorun', block(struct)),
  );
  const [image, types] = [docs.embed(0), docs.embed(1)];
  const slider = image.element.getByLabel(longName);
  await expect(slider).toBeVisible();
  for (const child of await image.element.locator("#controls label > *").all()) {
    await expectInside(child, image.element);
  }
  await image.press("Stop");
  await expect(slider).toBeDisabled();

  const staleNote = types.element.getByText("Out of date.");
  await expect(types.element.locator(".types")).toContainText("high");
  await types.write("struct Pair { int low, ");
  await expect(staleNote).toBeVisible();
  await types.write("struct Pair { int low, middle; };");
  await expect(types.element.locator(".types")).toContainText("middle");
  await expect(staleNote).toBeHidden();
});
