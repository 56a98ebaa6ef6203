// The page itself: themes, the keyboard, small screens, accessibility and static hosting.

import { expect } from "@playwright/test";
import { expectAccessible, expectAccessibleInBothThemes } from "./accessibility";
import { printing, test } from "./playground";

test("axe finds nothing serious in either theme", async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.open("/");
  await expectAccessibleInBothThemes(page);
  await playground.showCode("WAT");
  await expect(page.locator("#wat")).toContainText("(module");
  await playground.write("export void main() { missing(); }");
  await playground.expectState("error");
  await expectAccessibleInBothThemes(page);
  await page.getByRole("button", { name: /^Examples/ }).click();
  await expectAccessibleInBothThemes(page);
});

test("the chosen theme outlasts a reload, and holds in the tour", async ({ playground, page }) => {
  await playground.open();
  const editor = page.locator("#editor .cm-editor");
  await expect(editor).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await playground.button("Switch between light and dark").click();
  await page.reload();
  await expect(editor).toHaveCSS("background-color", "rgb(20, 22, 31)");
  await page.route("**/embed.js", (route) => route.abort()); // its samples would only take time
  await page.goto("/tour.html");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("the keyboard reaches the menu, the panels and the program", async ({ playground, page }) => {
  await playground.open();
  for (const key of ["Tab", "Enter", ...Array(7).fill("Tab"), "Enter"])
    await page.keyboard.press(key);
  await expect(playground.fileTabs).toHaveText(["masks.ispc"]);

  await playground.write("export void main() { while (true) {} }");
  await playground.expectState("running");
  await page.keyboard.press("Control+.");
  await playground.expectState("done");
  await page.keyboard.press("Control+Enter");
  await playground.expectState("running");

  for (const key of ["Escape", "Tab", "Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.getByRole("tab").nth(1)).toBeFocused();
});

test("a file opens at its top, and then where it was left", async ({ playground, page }) => {
  const long = "// line\n".repeat(300);
  await playground.openFiles({ "a.ispc": long, "b.isph": long });
  const scroller = page.locator("#editor .cm-scroller");
  const scrolled = () => scroller.evaluate(({ scrollTop }) => scrollTop);
  await playground.editor.press("ControlOrMeta+End");
  await expect.poll(scrolled).toBeGreaterThan(4000);
  await playground.fileTabs.last().click();
  await expect.poll(scrolled).toBe(0);
  await playground.fileTabs.first().click();
  await expect.poll(scrolled).toBeGreaterThan(4000);
});

test("panes are resized by dragging and by key", async ({ playground, page }) => {
  await playground.open();
  const splitter = page.getByRole("separator", { name: "Width of the editor" });
  const source = page.getByRole("region", { name: "Source" });
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(320, 300);
  await page.mouse.up();
  await expect(source).toHaveCSS("width", "320px");
  await splitter.press("End");
  await page.reload();
  await expect(source).toHaveCSS("width", "1088px");
});

test("everything fits the width of a phone", async ({ playground, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await playground.open("/?example=mirrors");
  await expect(page.locator("canvas")).toHaveCSS("width", "360px");
  for (const name of ["More commands", "Share", "Run", "Stop", "Pause", "Add a file"]) {
    await expect(playground.button(name)).toBeInViewport({ ratio: 1 });
  }
  await playground.choose("Primes");
  await expect(playground.output).toContainText("Primes below 50: 2 3 5 7");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page);

  await playground.choose("Northern lights");
  await playground.button("Pause").click();
  for (const control of [
    playground.button("Stop"),
    page.locator("canvas"),
    page.getByLabel("storm"),
  ]) {
    await expect(control).toBeInViewport({ ratio: 1 });
  }
});

test("the site works under any path, and offline once loaded", async ({
  playground,
  page,
  baseURL,
}) => {
  const prefix = new URL("/some/where/", baseURL).href;
  const strays: string[] = [];
  await page.route(/^http/, async (route) => {
    const url = route.request().url();
    if (!url.startsWith(prefix)) {
      strays.push(url);
      return route.abort();
    }
    return route.fulfill({ response: await route.fetch({ url: url.replace("/some/where", "") }) });
  });
  await playground.open(`${prefix}?example=lanes`);
  await expect(playground.output).toContainText("This gang has 8 lanes.");
  expect(strays).toEqual([]);

  await page.route(/^http/, (route) => route.abort());
  await playground.write(printing("offline"));
  await expect(playground.output).toHaveText("offline");
});
