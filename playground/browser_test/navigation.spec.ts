// References, the outline, renaming and semantic highlighting in the page.

import { expect } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { test } from "./playground";

const main = `#include "scale.isph"
export void main() {
    uniform int count = 3;
    print("%", twice(count));
}`;
const header = "typedef int word;\nuniform word twice(uniform word x) { return 2 * x; }";

test("a rename reaches every file, and references and symbols lead to their lines", async ({
  playground,
  page,
}) => {
  await playground.openFiles({ "main.ispc": main, "scale.isph": header });
  await expect(playground.editor.locator(".cm-name-uniform")).toHaveText(["count", "count"]);
  await playground.editor.locator(".cm-name-function", { hasText: "twice" }).click();

  await page.keyboard.press("F2");
  await expect(page.getByLabel("New name")).toHaveValue("twice");
  await page.keyboard.type("count\n");
  await expect(page.locator(".cm-navigation").getByRole("alert")).toContainText("would conflict");
  await page.getByLabel("New name").fill("doubled");
  await page.keyboard.press("Enter");
  await expect(playground.editor).toContainText("doubled(count)");
  await playground.expectState("done");
  await expect(playground.output).toHaveText("6");
  await expect(playground.fileTabs.first()).toHaveAttribute("aria-current", "true");

  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+F12");
  await expect(page.getByRole("list", { name: "2 references" }).getByRole("button")).toHaveText([
    'main.ispc:4  print("%", doubled(count));',
    "scale.isph:2  uniform word doubled(uniform word x) { return 2 * x; }",
  ]);
  await expectAccessible(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.locator(".cm-activeLine")).toContainText("word doubled(");
  await expect(playground.editor.locator(".cm-name-type")).toHaveText(["word", "word", "word"]);

  await page.keyboard.press("ControlOrMeta+Shift+o");
  await expect(page.getByRole("list", { name: "2 symbols" }).getByRole("button")).toHaveText([
    "scale.isph:1  word",
    "scale.isph:2  doubled",
  ]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.editor).toContainText("word twice(");
});
