// The options box and the Diff tab.

import { expect } from "@playwright/test";
import { expectAccessibleInBothThemes } from "./accessibility";
import { element, test as embedTest } from "./embedding";
import { Client, programOf } from "./hosts";
import { test } from "./playground";

const scaled = `export void main() { print("% x %", SCALE, programCount); }
export void other() { print("other"); }`;

test("flags reach the compiler, and stay with the program and its link", async ({
  playground,
  page,
}) => {
  const [problems, lanes] = [page.locator("#problems"), page.getByLabel("Lanes", { exact: true })];
  await playground.openFiles({ "scaled.ispc": scaled });
  await expect(problems).toContainText("SCALE");
  await playground.options.fill("-D 'SCALE=3 * 5' --target=wasm-i32x4");
  await expect(playground.output).toHaveText("15 x 4");
  await expect(lanes).toHaveValue("4");
  await expect(lanes).toBeDisabled();

  await playground.setOptions("-DSCALE=2 --lanes 3");
  await expect(problems).toContainText("Options: --lanes must be 1, 4, 8 or 16, not 3");
  await expect(playground.options).toHaveAttribute("aria-invalid", "true");
  await playground.expectState("error");
  await playground.setOptions("-DSCALE=2 -g --entry other");
  await expect(playground.output).toHaveText("other");
  await playground.setOptions("-DSCALE=2");
  await expect(playground.output).toHaveText("2 x 8");

  const link = await playground.share();
  await page.reload();
  await expect(playground.output).toHaveText("2 x 8");
  await playground.choose("Meet the gang");
  await expect(playground.options).toHaveValue("");
  await playground.open(link);
  await expect(playground.output).toHaveText("2 x 8");
  await expect(playground.options).toHaveValue("-DSCALE=2");
});

test("slangc's flags choose the target, the stage and the layout", async ({ playground, page }) => {
  const shader = "uniform float2x3 m;\nfloat4 shade() : SV_Target { return m[1].xyzz; }";
  await playground.openFiles({ "shade.slang": shader });
  await playground.setOptions("-target spirv -entry shade -stage fragment");
  await expect(page.locator("#spirv")).toContainText(/OpEntryPoint Fragment/);
  await playground.showCode("Reflection");
  await expect(page.locator("#reflect")).toContainText('"row');
  await playground.setOptions("-entry shade -profile ps_6_0 -matrix-layout-column-major");
  await expect(page.locator("#reflect")).toContainText('"column');
});

embedTest("an embedded share keeps its flags", async ({ docs, page, baseURL }) => {
  const options = { flags: "-DSCALE=6 --lanes 16" };
  const id = await new Client({ url: `${baseURL}` }).store({ ...programOf(scaled), options });
  await docs.open(element(`share="${id}" autorun`));
  await expect(docs.embed().output).toHaveText("6 x 16");
  await page
    .getByRole("link", { name: "Open in playground" })
    .evaluate((link) => link.removeAttribute("target"));
  await page.getByRole("link", { name: "Open in playground" }).click();
  await expect(page.getByLabel("Options")).toHaveValue(options.flags);
});

test("the Diff tab compares flags, lanes and targets", async ({ playground, page }) => {
  const summary = page.locator("#diff-summary");
  const getChangedLines = (side: "a" | "b") => page.locator(`.cm-merge-${side} .cm-changedLine`);
  await playground.openFiles({
    "scale.ispc": "export void scale(uniform int a[]) { a[programIndex] *= K; }",
  });
  await playground.setOptions("-DK=7");
  await playground.showTab("Diff");
  await page.getByLabel("Left lanes").selectOption("Same lanes");
  await expect(summary).toHaveText("The outputs are identical.");
  for (const side of ["Left", "Right"]) await page.getByLabel(`${side} target`).selectOption("IR");
  await page.getByLabel("Left lanes").selectOption("4 lanes");
  await expect(getChangedLines("a").first()).toContainText("module lanes 4");
  await expect(getChangedLines("b").first()).toContainText("module lanes 8");

  await page.getByLabel("Right options").fill("--lanes 4 -DK=11");
  await expect(summary).toHaveText("1 line removed, 1 line added.");
  await expect(getChangedLines("a")).toHaveText([/mul .*\b7:i32x4/]);
  await expect(getChangedLines("b")).toHaveText([/mul .*\b11:i32x4/]);
  await expectAccessibleInBothThemes(page, "#diff");
  await playground.open(await playground.share());
  await expect(getChangedLines("b")).toHaveText([/11:i32x4/]);
  await page.getByLabel("Left options").fill("-O9");
  await expect(page.locator(".diff-side .error")).toContainText("-O9");

  await playground.upload({
    "shade.slang": `[shader("fragment")] float4 shade(float x: X) : SV_Target { return ddx(x); }`,
  });
  await expect(page.locator(".cm-merge-a")).toContainText("dpdx(");
  await expect(page.locator(".cm-merge-b")).toContainText("ddx(");
  await page.getByLabel("Right target").selectOption("GLSL");
  await expect(page.locator(".cm-merge-b")).toContainText("dFdx(");
  await page.getByLabel("Mark changes").uncheck();
  await expect(getChangedLines("b")).toHaveCount(0);
});
