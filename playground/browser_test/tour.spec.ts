// Embeds that show a pass or types, and the guided tour that is made of them.

import { expect } from "@playwright/test";
import { expectAccessibleInBothThemes } from "./accessibility";
import { block, Embed, element, test } from "./embedding";

test("an embed shows one pass, in the lines that its reader sees", async ({ docs, page }) => {
  const code = `//@ hide
uniform float table[64];
//@ show
float first() {
    return table[programIndex];
}`;
  await docs.open(element('pass="coalesce" lanes="4"', block(code)));
  const embed = docs.embed();
  await embed.expectState("idle");
  expect(docs.downloads).toEqual(["embed.js"]);
  await embed.press("Run");
  const ir = embed.element.getByRole("textbox", { name: "IR" });
  await expect(ir.locator(".removed")).toContainText([/f32x4 = gather/]);
  await ir.locator(".added", { hasText: "load" }).hover();
  await expect(embed.editor.locator(".cm-lit")).toHaveText("return table[programIndex];");
  await embed.press("Graph");
  await expect(embed.element.locator("figcaption").last()).toHaveText("@first after: 1 block");

  await embed.write("float first(int i) { return table[i]; }");
  await expect(embed.element.getByRole("list", { name: "Remarks" })).toContainText("line 1gather");
  await page.goto((await embed.element.getByRole("link").getAttribute("href")) ?? "");
  await expect(page.locator("#passes .heading:visible strong")).toHaveText("coalesce");
});

test("each stop of the tour shows what its text says", async ({ page }) => {
  await page.goto("/?example=lanes");
  const address = await page.getByRole("link", { name: "Guided tour" }).getAttribute("href");
  await page.goto(address ?? "");
  await expect(page.locator("#empty .embedded")).toContainText("legalize-empty-arrays");
  expect(await page.evaluate(() => scrollY), "embeds that start move the page").toBe(0);
  const stops = [
    ["masks", 0, /\+ +%\d+: f32x4 = select %mask/],
    ["masks", 1, /divergent, line 3.*mask test/s],
    ["gathers", 0, /line 3gather.*- +%\S+ f32x4 = gather.*\+ +%\S+ f32x4 = \w*load/s],
    ["soa", 0, /uniform 16 bytes.*varying 128 bytes.*soa<8> 104 bytes/s],
    ["soa", 1, /16 bytes apart/],
    ["sizes", 0, /IShape: 12 bytes, set by Box.*IBody: 32 bytes, set by Prism/s],
    ["generics", 0, /\+func @"twice<Square>"/],
    ["generics", 1, /- +%\S+ @IShape = make_existential.*any_value<12> = reinterpret/s],
    ["empty", 0, /^(?=.*poison)(?=.*- +"totals": array<i32, 0>\+ +"totals": void)/s],
  ] as const;
  for (const [stop, n, shown] of stops) {
    const embed = new Embed(page.locator(`#${stop} lanewise-playground`).nth(n));
    await embed.element.evaluate((element) => element.scrollIntoView({ block: "end" }));
    await expect(embed.element.locator(".embedded")).toContainText(shown);
  }
  await expect(page.locator(".frame.dark")).toHaveCount(0);
  await expectAccessibleInBothThemes(page, "html", () =>
    expect(page.locator(".frame.dark")).toHaveCount(stops.length),
  );

  const sizes = new Embed(page.locator("#sizes lanewise-playground"));
  await sizes.editor.locator(".cm-line", { hasText: "float side;" }).click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" IBody owner;");
  await expect(sizes.messages.first()).toContainText("IShape -> Square.owner -> IBody");
});
