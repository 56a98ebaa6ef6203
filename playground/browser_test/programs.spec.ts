// Programs' names and previews, and opening zip files, directories and modules.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { expect } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { painting, printing, test } from "./playground";

const slangMain = (imports: string, value: string) => `${imports}
[shader("compute")] [numthreads(1, 1, 1)] void main() { printf("%d", ${value}); }`;

test("programs have names and previews", async ({ playground, page }) => {
  const items = page.locator("#drafts .item");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.open();
  for (const text of [printing("first"), painting("0xFF0000FF")]) {
    await playground.openMenu();
    await playground.button("New ISPC program").click();
    await playground.write(text);
  }
  await playground.expectPixel(0, 0, [255, 0, 0, 255]);
  await playground.openMenu();
  await expect(items.locator("strong")).toHaveText(["Untitled (2)", "Untitled"]);
  await expect(items.locator("code")).toHaveText([/^export void image/, printing("first")]);
  const color = await items.locator("img").evaluate(async (image: HTMLImageElement) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context?.drawImage(await createImageBitmap(image), 0, 0);
    return [...(context?.getImageData(0, 0, 1, 1).data ?? [])].map((value) =>
      Math.round(value / 255),
    );
  });
  expect(color).toEqual([1, 0, 0, 1]);

  await playground.button("Rename Untitled (2)").click();
  await page.getByLabel("Program name").fill("<b>Red");
  await page.keyboard.press("Enter");
  await playground.open(await playground.share());
  await expect(page.locator(".picker .title")).toHaveText("<b>Red");
  await playground.openMenu();
  await expect(items.locator("strong")).toHaveText(["<b>Red", "Untitled"]);
  await playground.button("Delete <b>Red").press("Enter");
  await expect(items).toBeFocused();
});

test("a downloaded zip file opens with its tabs and flags", async ({ playground, page }) => {
  const files = {
    "notes.txt": "größe",
    "main.ispc": '#include "k.h"\nexport void main() { print("%", K * N); }',
    "k.h": "#define K 6",
  };
  await playground.openFiles(files);
  await playground.setOptions("-DN=7");
  const download = page.waitForEvent("download");
  await playground.button("Download").click();
  await page.getByRole("button", { name: /^Source/ }).click();
  const zip = await readFile(await (await download).path());
  await playground.choose("Meet the gang");
  await playground.upload({ "product.zip": zip });
  await expect(playground.output).toHaveText("42");
  await expect(playground.fileTabs).toHaveText(Object.keys(files));
  await expect(playground.options).toHaveValue("-DN=7");
  await expect(page.locator(".picker .title")).toHaveText("product");

  for (const [content, message] of [
    [Buffer.from("not a zip file"), "bad.zip could not be read"],
    [zipSync({ "../a.ispc": strToU8(""), "a.js": strToU8("") }), "has no ISPC or Slang files"],
    [zipSync({ "a.ispc": new Uint8Array(3 << 20) }), "a.ispc is over the limit of 2 MiB"],
  ] as const) {
    await playground.upload({ "bad.zip": Buffer.from(content) });
    await expect(page.locator("#notice")).toContainText(message);
  }
});

test("a directory opens with its paths, and without what it does not include", async ({
  playground,
  page,
}, info) => {
  const files = {
    "a-unused.slang": "int unused() { return 0; }",
    "main.slang": slangMain('import lib.noise;\n#include "k.inc"', "noise() * K"),
    "k.inc": "#define K 3",
    "lib/noise.slang": "public int noise() { return 5; }",
    "host.cpp": "",
    ".git/old.slang": "",
  };
  for (const [name, text] of Object.entries(files)) {
    const path = info.outputPath("project", name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  }
  await playground.open();
  await playground.openMenu();
  const chooser = page.waitForEvent("filechooser");
  await playground.button("Open a directory").click();
  await (await chooser).setFiles(info.outputPath("project"));
  await expect(playground.output).toHaveText("15");
  await expect(playground.fileTabs).toHaveText([
    "main.slang",
    "a-unused.slang",
    "k.inc",
    "lib/noise.slang",
  ]);
  await expect(page.locator("#notice")).toContainText(/Skipped 1 file .*: host.cpp/);

  await playground.upload({ "noise.slang": "public int noise() { return 6; }" });
  await expect(playground.output).toHaveText("18");

  await playground.choose("Meet the gang");
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [info.outputPath("project")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
  await expect(playground.output).toHaveText("15");
});

test("a Slang module joins the open program, and says if it is ignored", async ({
  playground,
  page,
}) => {
  const [notice, ignoredTabs] = [page.locator("#ignored"), page.locator(".tab.ignored")];
  await playground.openFiles({ "a.slang": slangMain("", "1"), "b.slang": slangMain("", "2") });
  await playground.upload({ "three.slang": "public int three() { return 3; }" });
  await expect(ignoredTabs).toHaveText(["b.slang", "three.slang"]);
  await expect(notice).toContainText("three.slang is ignored: a.slang does not import it");
  await ignoredTabs.first().click();
  await playground.button("Compile this file").click();
  await expect(playground.output).toHaveText("2");
  await playground.write(slangMain("import three;", "three()"));
  await expect(playground.output).toHaveText("3");
  await expect(ignoredTabs).toHaveText(["a.slang"]);
  await expect(notice).toBeHidden();
});
