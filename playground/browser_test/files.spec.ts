// Several files, opening and downloading, and work that is never lost.

import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { Playground, printing, test } from "./playground";

const usesHeader = '#include "answer.isph"\nexport void main() { print("%", ANSWER); }';

test("the last keystroke survives a reload", async ({ playground, page }) => {
  await playground.open();
  await playground.write(printing("kept"));
  await page.reload();
  await expect(playground.editor).toHaveText(printing("kept"));
  await expect(playground.output).toHaveText("kept");
});

test("links, examples and Open all leave the draft alone", async ({ playground, page }) => {
  await playground.open();
  await playground.write(printing("mine"));
  await playground.open("/?example=primes");
  await expect(playground.output).toContainText("550 primes below 4000");
  await playground.open("/");
  await expect(playground.output).toHaveText("mine");

  await playground.choose("Masks");
  await expect(page).toHaveURL(/\?example=masks$/);
  await playground.write(printing("second"));
  await playground.upload({ "third.ispc": printing("third") });
  await expect(playground.output).toHaveText("third");
  await page.reload();
  await playground.choose("masks.ispc");
  await expect(playground.output).toHaveText("second");
  await playground.choose("lanes.ispc");
  await expect(playground.output).toHaveText("mine");
});

test("two tabs that edit one draft each keep their text", async ({ playground, context }) => {
  await playground.open();
  await playground.write(printing("shared"));
  await expect(playground.output).toHaveText("shared");
  const other = new Playground(await context.newPage());
  await other.open("/");
  await other.write(printing("right"));
  await expect(other.output).toHaveText("right");
  await playground.write(printing("left"));
  await expect(playground.output).toHaveText("left");
  await other.page.reload();
  await expect(other.output).toHaveText("right");
});

test("a deleted draft can be brought back", async ({ playground, page }) => {
  await playground.open();
  await playground.write(printing("precious"));
  await page.getByRole("button", { name: /^Examples/ }).click();
  await playground.button("Delete lanes.ispc").click();
  await expect(playground.fileTabs).toHaveText(["julia.ispc"]);
  await playground.button("Undo").click();
  await page.reload();
  await expect(playground.output).toHaveText("precious");
});

test("full storage is reported, and the draft is still at hand", async ({ playground, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await playground.open();
  await playground.write(printing("unsaved"));
  await expect(page.getByText("Your work is not being saved")).toBeVisible();
  await playground.choose("Masks");
  await playground.choose("lanes.ispc");
  await expect(playground.output).toHaveText("unsaved");
});

test("files can be added, renamed, removed and restored", async ({ playground, page }) => {
  await playground.open();
  await playground.write(usesHeader);
  await playground.button("Add a file").click();
  await page.keyboard.type("../up");
  await page.keyboard.press("Enter");
  await expect(page.getByText("use a name such as")).toBeVisible();
  await page.getByLabel("File name").fill("answer.isph");
  await page.keyboard.press("Enter");
  await page.keyboard.type("#define ANSWER 42");
  await expect(playground.output).toHaveText("42");

  await playground.button("Remove this file").click();
  await expect(page.locator("#problems")).toContainText("answer.isph");
  await playground.button("Undo").click();
  await playground.expectState("done");
  await expect(playground.fileTabs).toHaveText(["lanes.ispc", "answer.isph"]);

  await playground.write("#define ANSWER 42\nint broken = nowhere;");
  await playground.fileTabs.first().click();
  await page
    .locator("#problems")
    .getByRole("button", { name: /answer.isph:2:14/ })
    .click();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("nowhere");
  await page.keyboard.press("ControlOrMeta+z"); // each file has its own history
  await expect(playground.editor).toHaveText("#define ANSWER 42");
});

test("source files are linked together", async ({ playground }) => {
  await playground.openFiles({
    "a.ispc": 'uniform int seven(); export void main() { print("%", seven()); }',
    "b.ispc": "uniform int seven() { return 7; }",
  });
  await expect(playground.output).toHaveText("7");
});

test("files open as people save them, and download again", async ({ playground, page }) => {
  await playground.openFiles({
    "answer.isph": Buffer.from("\uFEFF// café\r\n#define ANSWER 7", "utf16le"),
    "use.ispc": `\uFEFF${usesHeader.replace("\n", "\r\n")}`,
  });
  await expect(playground.output).toHaveText("7");

  const download = async (name: RegExp) => {
    const started = page.waitForEvent("download");
    await playground.button("Download").click();
    await page.locator("#downloads").getByRole("button", { name }).click();
    return readFile(await (await started).path());
  };
  const zipped = Object.entries(unzipSync(await download(/use\.zip/)));
  expect(zipped.map(([name, bytes]) => [name, strFromU8(bytes)])).toEqual([
    ["answer.isph", "// café\n#define ANSWER 7"],
    ["use.ispc", usesHeader],
  ]);
  const module = new WebAssembly.Module(await download(/use\.wasm/));
  expect(WebAssembly.Module.exports(module)).toContainEqual({ name: "main", kind: "function" });

  await playground.upload({ "answer.isph": "#define ANSWER 8" });
  await expect(playground.output).toHaveText("8");
  await playground.upload({ "photo.ispc": Buffer.from([137, 80, 0, 0]) });
  await expect(page.locator("#notice")).toContainText("photo.ispc is not text");
  await expect(playground.fileTabs).toHaveText(["answer.isph", "use.ispc"]);
});
