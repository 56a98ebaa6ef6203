// Work is never lost: deletions, full storage, a program's options, and what earlier releases stored.

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { encodeFragment } from "../web/links";
import { expectAccessible } from "./accessibility";
import { block, element, test as embedTest } from "./embedding";
import { Client, programOf } from "./hosts";
import { imageHeader, Playground, printing, test } from "./playground";

const readFixture = (name: string) =>
  readFileSync(new URL(`testdata/version1/${name}`, import.meta.url), "utf8").trim();

const listDrafts = (page: Page) => page.locator("#drafts .item strong");

test("a double click deletes one program, which the trash keeps", async ({ playground, page }) => {
  await playground.open();
  for (const name of ["a", "b", "c"]) {
    await playground.upload({ [`${name}.ispc`]: printing(name) });
    await expect(playground.output).toHaveText(name);
  }
  await playground.openMenu();
  await playground.button("Delete b.ispc").dblclick({ delay: 50 });
  await expect(listDrafts(page)).toHaveText(["c.ispc", "a.ispc"]);
  await playground.button("Delete a.ispc").click();
  await expectAccessible(page);

  await page.reload();
  for (const name of ["b", "a"]) {
    await playground.openMenu();
    await playground.button(`Restore ${name}.ispc`).click();
    await expect(playground.output).toHaveText(name);
  }
});

test("a double click removes one file, which can be restored from another program", async ({
  playground,
}) => {
  const main = '#include "b.isph"\nexport void main() { print("%", B); }';
  await playground.openFiles({ "a.isph": "", "b.isph": "#define B 7", "main.ispc": main });
  await playground.fileTabs.nth(1).click();
  await playground.button("Remove this file").dblclick({ delay: 50 });
  await expect(playground.fileTabs).toHaveText(["a.isph", "main.ispc"]);
  await playground.choose("Masks");
  await playground.openMenu();
  await playground.button("Restore b.isph").click();
  await expect(playground.fileTabs).toHaveText(["a.isph", "b.isph", "main.ispc"]);
  await expect(playground.output).toHaveText("7");
});

test("with storage full, each program says whether it is saved", async ({ playground, page }) => {
  const [status, alert] = [page.locator(".saved"), page.locator("#unsaved")];
  const padding = `\n// ${"x".repeat(5000)}`;
  await playground.openFiles({ "old.ispc": printing("old") + padding });
  await page.evaluate(() => {
    for (let length = 1 << 23; length >= 1000; length >>= 1) {
      try {
        localStorage.setItem(`filler${length}`, "x".repeat(length));
      } catch {} // the next, shorter one may fit
    }
  });
  await playground.upload({ "large.ispc": printing("large") + padding });
  await expect(status).toHaveText("Not saved");
  await playground.choose("old.ispc");
  await playground.editor.press("Enter");
  await expect(status).toHaveText("Saved in this browser");
  await expect(alert).toContainText("not being saved: large.ispc");
  await playground.choose("large.ispc");
  await expect(status).toHaveText("Not saved");

  const dialog = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await dialog).type()).toBe("beforeunload");
  await (await dialog).dismiss();

  await playground.openMenu();
  await playground.button("Delete old.ispc").click();
  await expect(status).toHaveText("Saved in this browser");
  await expect(alert).toBeHidden();
  await page.reload();
  await expect(playground.output).toHaveText("large");
});

test("a link's options stay with its program", async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const text = `${imageHeader} { print("% % %", programCount, width, height); }`;
  await playground.openFiles({ "mine.ispc": text });
  const options = { lanes: 4, width: 90, height: 120 };
  await page.goto(`/${await encodeFragment({ version: 1, ...programOf(text), options })}`);
  await expect(playground.output).toHaveText("4 90 120");
  await playground.editor.press("Enter");
  await playground.choose("mine.ispc");
  await expect(playground.output).toHaveText("8 640 400");
  await playground.choose("main.ispc");
  await page.reload();
  await expect(playground.output).toHaveText("4 90 120");
  await expect(page.getByLabel("Picture size").locator(":checked")).toHaveText("90 × 120");
  const box = await page.locator("canvas").boundingBox();
  expect(Number(box?.width) / Number(box?.height)).toBeCloseTo(90 / 120);
});

test("a draft and its share keep the controls' values", async ({ playground, page }) => {
  const text = `import playground;
    [playground::SLIDER(1, 0, 10)] uniform float gain;
    [playground::COLOR_PICK(0, 0, 0)] uniform float3 tint;
    [shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
    void run() { printf("%g %g", gain, tint.y); }`;
  await playground.openFiles({ "main.slang": text });
  await page.getByLabel("gain").fill("7.25");
  await page.getByLabel("tint").fill("#003300");
  await expect(playground.output).toHaveText("7.25 0.2");
  await page.reload();
  await expect(playground.output).toHaveText("7.25 0.2");
  const link = await playground.share();
  await page.keyboard.press("Escape");
  await playground.write(text.replace("SLIDER(1,", "SLIDER(2,"));
  await expect(playground.output).toHaveText("2 0.2");
  await playground.open(link);
  await expect(playground.output).toHaveText("7.25 0.2");
  await expect(page.getByLabel("gain")).toHaveValue("7.25");
});

test("a share that failed to load can be retried", async ({ playground, page, baseURL }) => {
  const id = await new Client({ url: `${baseURL}` }).store(programOf(printing("shared")));
  await playground.openFiles({ "mine.ispc": printing("mine") });
  const failures = [{ body: "Bad Gateway" }, { json: {} }];
  await page.route("**/api/shares/*", (route) => {
    const failure = failures.shift();
    return failure ? route.fulfill({ status: 502, ...failure }) : route.continue();
  });
  await playground.open(`/s/${id}`);
  await expect(page.locator("#notice")).toContainText("The link could not be opened");
  await expect(page).toHaveURL(`/s/${id}`);
  await page.reload();
  await expect(page.locator("#notice")).toContainText("status 502");
  await playground.button("Retry").click();
  await expect(playground.output).toHaveText("shared");
  await expect(page).toHaveURL(`/s/${id}`);
});

test("a draft, a fragment and a share of version 0.1 open whole", async ({
  playground,
  page,
  baseURL,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const expectWholeProgram = async (address: string) => {
    await playground.open(address);
    await expect(playground.output).toHaveText("4 lanes, 320 x 200");
    await expect(playground.fileTabs).toHaveText(["size.isph", "main.ispc"]);
    await playground.fileTabs.first().click();
    await expect(playground.editor).toContainText("// größe");
  };
  const id = await new Client({ url: `${baseURL}` }).store(JSON.parse(readFixture("share.txt")));
  await expectWholeProgram(`/${readFixture("fragment.txt")}`);
  await expectWholeProgram(`/s/${id}`);
  const entries = JSON.parse(readFixture("local-storage.json"));
  await page.evaluate((entries) => void Object.assign(localStorage, entries), entries);
  await expectWholeProgram("/");
});

test("shares of version 0.1 run with their edits to the IR", async ({
  playground,
  page,
  baseURL,
}) => {
  for (const [name, expected] of [
    ["share-ispc-edit.txt", "[0,7,-14,-99]"],
    ["share-slang-edit.txt", /\[1\] +0x00000012 +18.*\[3\] +0x00000036 +54/],
  ] as const) {
    const id = await new Client({ url: `${baseURL}` }).store(JSON.parse(readFixture(name)));
    await playground.open(`/s/${id}`);
    await expect(playground.output).toHaveText(expected);
    await expect(page.locator("#tweaks")).toContainText("Switched off: unroll#1. The IR is edited");
  }
});

embedTest("Open in playground keeps an embed's size and controls", async ({ docs, page }) => {
  const text = `import playground; import rendering;
    [playground::SLIDER(0, 0, 255)] uniform int red;
    [shader("compute")] [numthreads(8, 8, 1)] [playground::CALL::SIZE_OF("outputTexture")]
    void draw(uint2 at: SV_DispatchThreadID) { outputTexture.Store(at, float4(red / 255.0, 0, 0, 1)); }`;
  await docs.open(element('language="slang" size="48x64" autorun', block(text)));
  const link = page.getByRole("link", { name: "Open in playground" });
  const slider = page.getByLabel("red");
  await expect(slider).toBeVisible();
  const initialAddress = String(await link.getAttribute("href"));
  await slider.fill("200");
  await expect(link).not.toHaveAttribute("href", initialAddress);
  const playground = new Playground(page);
  await playground.open(String(await link.getAttribute("href")));
  await playground.expectPixel(47, 63, [200, 0, 0, 255]);
  await expect(page.locator("canvas")).toHaveJSProperty("width", 48);
  await expect(page.locator("canvas")).toHaveJSProperty("height", 64);
});
