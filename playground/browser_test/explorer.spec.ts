// The Passes and Types tabs, and the lines that light up between the source and its listings.

import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessibleInBothThemes } from "./accessibility";
import { type Playground, test } from "./playground";

const clamp = `static int clamp_low(int x) {
    if (x < 0)
        x = 7;
    return x;
}
uniform int table[8] = { 3, -1, 4, -1, 5, -9, 2, 6 };
export void main() {
    int value = table[programIndex];
    print("%\\n", clamp_low(value));
}`;

class Explorer {
  readonly panel: Locator;

  constructor(private readonly page: Page) {
    this.panel = page.locator("#passes");
  }

  static async open(playground: Playground, program?: string): Promise<Explorer> {
    if (program) await playground.openFiles({ "mine.ispc": program });
    else await playground.open("/?example=nesting");
    await playground.expectState("done");
    const explorer = new Explorer(playground.page);
    await playground.showTab("Passes");
    await expect(explorer.pass("lower")).toBeVisible();
    return explorer;
  }

  get ir() {
    return this.panel.getByRole("textbox", { name: "IR", exact: true });
  }

  pass(title: string) {
    return this.panel.locator(".pass").filter({ has: this.page.getByText(title, { exact: true }) });
  }

  press(name: string) {
    return this.panel.getByRole("button", { name, exact: true }).click();
  }

  async choose(title: string, symbol?: string) {
    await this.pass(title).click();
    if (symbol) await this.panel.getByLabel("Function", { exact: true }).selectOption(symbol);
    await expect(this.panel.locator(".heading:visible strong")).toHaveText(title);
    await expect(this.panel.locator("[aria-busy=true]")).toHaveCount(0);
  }
}

test("the pipeline folds idle passes, and a diff keeps its names", async ({ playground }) => {
  const explorer = await Explorer.open(playground, clamp);
  const { panel, ir } = explorer;
  await expect(explorer.pass("widen-half")).toHaveCount(0);
  await panel
    .getByRole("button", { name: /changed nothing/ })
    .first()
    .click();
  await explorer.choose("widen-half");
  await expect(panel.locator(".step > .note")).toHaveText("This pass changed nothing.");

  await expect(explorer.pass("mask")).toContainText(/\d ms\+\d+.*execution masks/);
  await explorer.choose("mask", "clamp_low");
  await expect(ir.locator(".removed")).toContainText([/if %1, \^then/, /store %x\.1, 7:i32x8/]);
  await expect(ir.locator(".added")).toContainText([/= and %mask, %1/, /select %mask\.1, 7:i32x8/]);
  await explorer.press("After");
  await expect(ir).toContainText("= select");
  const after = await ir.innerText();
  await explorer.press("Before");
  await expect(ir).not.toContainText("= select");
  await explorer.choose("promote #1");
  expect(await ir.innerText()).toBe(after);

  const symbols = panel.getByLabel("Function", { exact: true });
  await expect(symbols).not.toContainText("lanewise_alloc");
  await panel.getByLabel("Library functions").check();
  await expect(symbols).toContainText("@lanewise_alloc");
});

test("a line lights up with what it became, both ways", async ({ playground, page }) => {
  const explorer = await Explorer.open(playground, clamp);
  const source = (text: string) => playground.editor.locator(".cm-line", { hasText: text });
  const litSource = playground.editor.locator(".cm-lit");
  await explorer.choose("lower", "clamp_low");
  await source("x = 7").hover();
  await expect(explorer.ir.locator(".cm-lit").first()).toHaveText("store %x.1, 7:i32x8");
  await explorer.ir.locator(".cm-line", { hasText: "= slt" }).hover();
  await expect(litSource).toHaveText("if (x < 0)");

  for (const [tab, instruction] of [
    ["IR", /= slt/],
    ["WAT", /i32x4\.lt_s/],
  ] as const) {
    await playground.showCode(tab);
    await playground.expectState("done");
    await source("return x").click();
    await source("if (x < 0)").click();
    const lit = page
      .locator(`#${tab.toLowerCase()} .cm-lit`)
      .filter({ hasText: instruction })
      .first();
    await expect(lit).toBeVisible();
    await source("uniform int table").click();
    await page.locator(`#${tab.toLowerCase()} .cm-scroller`).hover();
    await source("if (x < 0)").click();
    await lit.click();
    await expect(litSource).toHaveText("if (x < 0)");
  }
});

test("the graph marks the branches on which lanes part", async ({ playground }) => {
  const explorer = await Explorer.open(playground, clamp);
  await explorer.choose("mask", "clamp_low");
  await explorer.press("Graph");
  const [before, after] = [0, 1].map((n) => explorer.panel.locator("figure").nth(n)) as [
    Locator,
    Locator,
  ];
  await expect(before.locator("figcaption")).toHaveText("@clamp_low before: 4 blocks");
  const branch = before.getByRole("button", {
    name: /divergent, line 2, goes to \^then or \^else/,
  });
  await branch.click();
  await expect(explorer.panel.locator(".block-code")).toContainText("if %1, ^then, ^else");
  await expect(playground.editor.locator(".cm-lit")).toHaveText("if (x < 0)");
  await expect(after.locator(".block.divergent")).toHaveCount(0);
  await expect(after.locator(".block.mask")).toContainText("mask test, line 2");
});

test("a pass can be switched off, the IR edited, and both shared", async ({ playground, page }) => {
  const explorer = await Explorer.open(playground, clamp);
  await explorer.panel.getByLabel("Run coalesce").uncheck();
  await expect(explorer.pass("coalesce")).toContainText("off");
  await explorer.choose("inline", "main");
  await explorer.choose("coalesce");
  await explorer.press("After");
  await expect(explorer.ir).toContainText("= gather");

  await explorer.choose("mask", "clamp_low");
  await explorer.press("Edit");
  const text = explorer.panel.getByRole("textbox", { name: "IR to edit" });
  const retype = async (old: string, fresh: string) => {
    await text.getByText(old, { exact: true }).dblclick();
    await page.keyboard.insertText(fresh);
    await explorer.press("Run on from here");
  };
  await retype("7", "seven");
  await expect(explorer.panel.getByRole("list", { name: "Errors" })).toContainText("seven");
  await explorer.choose("lower");
  await explorer.choose("mask");
  await explorer.press("Edit");
  await retype("seven", "42");
  await expect(explorer.ir.locator(".added")).toHaveText([/select %mask\.1, 42:i32x8/]);
  await expect(explorer.ir.locator(".differs")).toHaveText(["7", "42"]);

  await explorer.choose("promote #1", "clamp_low");
  await explorer.press("After");
  await playground.button("Share").click();
  const address = page.getByRole("textbox", { name: "Link" });
  await expect(address).toHaveValue(/^http/);
  const link = await address.inputValue();
  await page.goto("about:blank");
  await playground.open(link);
  await expect(explorer.pass("promote #1")).toHaveAttribute("aria-current", "step");
  await expect(explorer.ir).toContainText(/^func @clamp_low.*42:i32x8/s);
  await expect(page.locator("#tweaks")).toContainText(
    "Switched off: coalesce#1. The IR is edited by hand after mask#1.",
  );
  await playground.showTab("Output");
  await expect(playground.output).toHaveText("[3,42,4,42,5,42,2,6]");
  await playground.button("Reset the pipeline").click();
  await expect(playground.output).toHaveText("[3,7,4,7,5,7,2,6]");
});

test("the picture folds away for a wide tab, and folded lines open", async ({
  playground,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.open("/?example=julia");
  const [explorer, picture] = [new Explorer(page), page.getByRole("region", { name: "Picture" })];
  await playground.showTab("Passes");
  await expect(picture).toBeHidden();
  await explorer.choose("coalesce");
  await playground.editor.getByText("slope = min(").hover();
  await expect(explorer.ir.locator(".folded.cm-lit").first()).toContainText("unchanged lines");
  await expect(explorer.ir).not.toContainText("^entry");
  await explorer.ir.locator(".folded").first().click();
  await expect(explorer.ir).toContainText("^entry");
  await playground.button("Fold the picture away").click();
  await expect(picture).toBeVisible();
});

test("a shading language has a pipeline of its own", async ({ playground }) => {
  const explorer = await Explorer.open(playground);
  await explorer.panel.getByLabel("Target").selectOption("WGSL");
  await explorer.choose("lower-entry-points", "measure");
  await expect(explorer.ir.locator(".added").first()).toContainText("func @measure: () -> void");
  await expect(explorer.pass("mask")).toHaveCount(0);
});

test("a graphics shader's passes, edits and lines lead to its target code", async ({
  playground,
  page,
}) => {
  await playground.openFiles({
    "mine.slang": `[shader("vertex")] float4 corner(float3 at: POSITION): SV_Position { return float4(at, 1); }
[shader("fragment")] float4 shade(float4 at: SV_Position): SV_Target {
    return at * 77;
}`,
  });
  const explorer = new Explorer(page);
  await expect(page.locator("#wgsl")).toContainText("77");
  await playground.showTab("Passes");
  const target = explorer.panel.getByLabel("Target");
  await expect(target).toHaveValue("wgsl");
  await explorer.choose("lower-entry-points", "shade");
  await explorer.press("Edit");
  await explorer.panel
    .getByRole("textbox", { name: "IR to edit" })
    .getByText("77.0", { exact: true })
    .dblclick({ position: { x: 3, y: 5 } });
  await page.keyboard.insertText("42");
  await explorer.press("Run on from here");
  await expect(explorer.ir.locator(".added")).toHaveText([/42\.0/]);
  await target.selectOption("GLSL");
  await expect(explorer.pass("edit")).toHaveCount(0);
  await expect(explorer.pass("lower-entry-points")).toBeVisible();

  await playground.showCode("WGSL");
  await page.locator("#wgsl .cm-line", { hasText: "42" }).hover();
  await expect(playground.editor.locator(".cm-lit")).toHaveText("return at * 77;");
});

test("a function that nothing calls can still be read", async ({ playground, page }) => {
  const explorer = await Explorer.open(playground, "float cube(float x) { return x * x * x; }");
  await expect(explorer.ir).toContainText("func @cube: (f32x8) -> f32x8");
  await playground.showCode("WAT");
  await expect(page.locator("#wat")).toContainText(/\(func \$cube.*f32x4\.mul/s);
});

test("types are drawn as bytes", async ({ playground, page }) => {
  await playground.open("/?example=nesting");
  await playground.showTab("Types");
  const types = page.locator("#types");
  const form = (caption: string) =>
    types.locator("figure", { hasText: caption }).first().locator(".bytes > *");
  await expect(types.getByRole("listitem")).toHaveText([
    /^IShape: 8 bytes, set by Ring/,
    /^IBody: 28 bytes.* IShape/,
  ]);
  await expect(form("holding Square")).toHaveText([
    "0",
    "type = 1",
    "witness = 0",
    "16",
    "side",
    "unused",
  ]);

  await page.getByRole("button", { name: /^Examples/ }).click();
  await playground.button("New ISPC program").click();
  await playground.write("struct P { int16 k; float x; }; soa<4> P all[2];");
  await expect(types.locator("figcaption")).toContainText([
    "uniform 8 bytes",
    "varying 64 bytes",
    "soa<4> 24 bytes",
  ]);
  await expect(form("uniform")).toHaveText(["0", "k", "padding", "x"]);
  await expect(form("soa<4>")).toHaveText(["0", "k × 4", "x₀", "x₁", "x₂", "x₃"]);
});

test("a long program's trace comes a piece at a time", async ({ playground }) => {
  const body = (n: number) => `export void f${n}(uniform float a[], uniform int n) {
    foreach (i = 0 ... n) {
        float x = a[i];
        if (x > ${n}) x = x * x;
        else x += ${n};
        a[i] = x;
    }
}`;
  const explorer = await Explorer.open(
    playground,
    Array.from({ length: 250 }, (_, n) => body(n)).join("\n"),
  );
  await explorer.choose("mask");
  await expect(explorer.panel.locator(".step > .note")).toContainText(/first \d+ of 500 functions/);
  await explorer.choose("mask", "f249.1");
  await expect(explorer.ir).toContainText("func @f249.1");
});

test("axe finds nothing serious in the explorer", async ({ playground, page }) => {
  const explorer = await Explorer.open(playground);
  await explorer.choose("lower-generic-types");
  await explorer.ir.locator(".added").first().hover();
  await expectAccessibleInBothThemes(page);
  await explorer.press("Graph");
  await explorer.panel.locator(".block.divergent").first().click();
  await expectAccessibleInBothThemes(page);
  await explorer.press("Edit");
  await expect(explorer.panel.getByRole("textbox", { name: "IR to edit" })).toBeFocused();
  await expectAccessibleInBothThemes(page);
  await playground.showTab("Types");
  await page.locator("#types").getByText("Offsets").first().click();
  await expect(page.locator("#types table")).toContainText("AnyValue<8>");
  await expectAccessibleInBothThemes(page);
});
