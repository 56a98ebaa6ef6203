// The tabs for a GPU's languages and for reflection, in a browser that has no WebGPU.

import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { test } from "./playground";

const shaders = `uniform float4 tint;
[shader("vertex")]
float4 place(float3 corner: POSITION) : SV_Position { return float4(corner * 2.5, 1); }
[shader("fragment")]
float4 shade(float4 at: SV_Position) : SV_Target { return tint * ddx(at.x); }`;

const linkTo = (target: string, text: string) =>
  `/?target=${target}&code=${deflateSync(text).toString("base64url")}`;

test("vertex and fragment shaders show their code", async ({ playground, page }) => {
  const entry = page.getByLabel("Entry point");
  await playground.openFiles({ "mesh.slang": shaders });
  await expect(page.locator("#wgsl")).toContainText(/@vertex.*fn place.*@fragment.*dpdx/);
  await playground.expectState("done");
  await expect(page.locator("#problems")).toBeHidden();
  await expect(entry.getByRole("option")).toHaveText(["All", "place (vertex)", "shade (fragment)"]);
  await expectAccessible(page);

  await page.locator("#wgsl .cm-line", { hasText: "dpdx" }).hover();
  await expect(page.locator("#editor .cm-line[class*=lit]")).toContainText("float4 shade");

  await playground.showCode("GLSL");
  await expect(entry).toHaveValue("place");
  await expect(page.locator("#glsl")).toContainText("gl_Position");
  await entry.selectOption("shade");
  await expect(page.locator("#glsl")).toContainText("dFdx");
  await playground.showCode("HLSL");
  await expect(page.locator("#hlsl")).toContainText("ddx(");
  await expect(page.locator("#hlsl")).not.toContainText("2.5");
  await playground.showCode("Metal");
  await expect(page.locator("#metal")).toContainText("dfdx(");
  await playground.showCode("SPIR-V");
  await expect(page.locator("#spirv")).toContainText("OpEntryPoint Fragment");
  const download = page.waitForEvent("download");
  await playground.button("Save mesh.spv").click();
  expect((await readFile(await (await download).path())).readUInt32LE()).toBe(0x07230203);

  await playground.showCode("Reflection");
  await expect(page.locator("#reflect")).toContainText('"target": "spirv"');
  await page.getByLabel("Bindings").selectOption("hlsl");
  await expect(page.locator("#reflect")).toContainText('"target": "hlsl"');
  await playground.write(shaders.replace("tint;", "tint, glow;"));
  await expect(page.locator("#reflect")).toContainText('"name": "glow"');
});

test("a link opens its target, and what one lacks stays in its tab", async ({
  playground,
  page,
}) => {
  const program = `import playground;
    [playground::SLIDER(0.25, 0, 1)] uniform double x;
    [shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
    void run() { printf("%.10f", x); }`;
  await playground.open(linkTo("SPIRV", program));
  await expect(page.locator("#spirv")).toContainText("OpTypeFloat 64");
  await playground.showCode("CUDA");
  await expect(page.locator("#cuda")).toContainText("__global__");
  await expect(playground.button("Save main.cu")).toBeEnabled();
  await playground.showCode("WGSL");
  await expect(page.locator("#untranslated")).toHaveText("There is no WGSL for this program");
  await expect(page.locator("#target-diagnostics")).toContainText("double");
  await playground.expectState("done");
  await expectAccessible(page);

  await playground.showTab("Output");
  await expect(playground.output).toHaveText("0.2500000000");
  await expect(page.locator("#fallback")).toContainText(
    "On the CPU, as this browser has no WebGPU.",
  );
  await expect(playground.button("CPU")).toHaveAttribute("aria-pressed", "true");
  await playground.showTab("Compare");
  await expect(page.locator("#compare").getByRole("status")).toContainText("has no WebGPU");
  await playground.button("CPU").click();
  await playground.showTab("Output");
  await expect(page.locator("#fallback")).toBeHidden();
});

test("a target shows its warnings, and says when it is out of date", async ({
  playground,
  page,
}) => {
  const program = `struct Pair { int a, b; }
    [[vk::binding(0)]] RWStructuredBuffer<Pair> first;
    [[vk::binding(0)]] RWStructuredBuffer<Pair> second;
    [shader("compute")] [numthreads(1, 1, 1)] void run() { first[0] = second[0]; }`;
  const [warnings, waiting] = [page.locator("#target-diagnostics"), page.locator("#waiting")];
  await playground.open(linkTo("SPIRV", program));
  await expect(warnings.locator(".warning")).toHaveText([/"second".*binding.*main.slang:3:/s]);
  await expect(waiting).toBeHidden();
  await expectAccessible(page);

  await playground.write(`${program} absent`);
  await expect(playground.button("Save main.spv")).toBeDisabled();
  await expect(warnings).toBeHidden();
  for (const tab of ["Types", "Compare", "Benchmark", "Code"]) {
    await playground.showTab(tab);
    await expect(waiting.getByText("Out of date."), tab).toBeVisible();
  }
  await playground.showCode("GLSL");
  await expect(waiting.getByText("Out of date.")).toBeVisible();
  await playground.write(program.replace("(0)", "(1)"));
  await expect(page.locator("#glsl")).toContainText("binding = 1");
  await expect(waiting).toBeHidden();
  await expect(warnings).toBeHidden();
});
