// Slang in the playground: switching to it, its controls and resources, and pasted tests.

import { expect } from "@playwright/test";
import { type Playground, test } from "./playground";

/** A program that paints each pixel with an expression of `at` and `size`. */
function shader(declarations: string, color: string): string {
  return `import playground;
import rendering;
${declarations}
[shader("compute")] [numthreads(8, 8, 1)] [playground::CALL::SIZE_OF("outputTexture")]
void draw(uint2 at: SV_DispatchThreadID) {
    drawPixel(at, (int2 size) => { return float4(${color}, 1); });
}`;
}

function openSlang(playground: Playground, text: string): Promise<void> {
  return playground.openFiles({ "main.slang": text });
}

const pastedTest = `//TEST_INPUT:ubuffer(data=[0 0], stride=4):out,name=result
RWStructuredBuffer<int> result;
//TEST_INPUT:set scale = -21
uniform int scale;
[numthreads(2, 1, 1)]
void computeMain(uint id: SV_DispatchThreadID) { result[id] = scale * int(id + 1); }`;

test("a pasted test offers a switch, and then shows its buffers", async ({ playground, page }) => {
  await playground.open();
  await playground.showTab("Code");
  await expect(page.locator("#target option")).toHaveText(["IR", "WAT"]);
  await playground.showTab("Output");
  await playground.write(pastedTest);
  await playground.button("Switch to Slang").click();
  await expect(playground.fileTabs).toHaveText(["lanes.slang"]);
  await expect(playground.output).toContainText("result: 2 × int32");
  await expect(playground.output).toContainText("[1]  0xFFFFFFD6  -42");
  await playground.showCode("Reflection");
  await expect(page.locator("#reflect")).toContainText('"name": "result"');
});

test("a new Slang program draws, with row 0 at the bottom", async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.open();
  await page.getByRole("button", { name: /^Examples/ }).click();
  await playground.button("New Slang program").click();
  await playground.expectPixel(0, 399, [0, 0, 128, 255]);
  await playground.expectPixel(0, 0, [0, 254, 128, 255]);
});

test("controls reach the program, and outlast an edit", async ({ playground, page }) => {
  const controls = `[playground::SLIDER(1, 0, 1)] uniform float gain;
[playground::COLOR_PICK(1, 0, 1)] uniform float3 tint;`;
  await openSlang(playground, shader(controls, "tint * gain"));
  await playground.expectPixel(0, 0, [255, 0, 255, 255]);
  await playground.button("Pause").click();
  await page.getByLabel("tint").fill("#00ff00");
  await page.getByLabel("gain").fill("0.2");
  await playground.expectPixel(0, 0, [0, 51, 0, 255]);
  await playground.write(shader(controls, "tint.grb * gain"));
  await playground.expectPixel(0, 0, [51, 0, 0, 255]);
});

test("the mouse and the keys reach the program", async ({ playground, page }) => {
  const devices = `[playground::MOUSE_POSITION] uniform float4 mouse;
[playground::KEY("KeyA")] uniform int a;`;
  await openSlang(playground, shader(devices, "mouse.z < 0 ? 1 : 0, mouse.y > 300 ? 1 : 0, a"));
  await playground.expectPixel(0, 0, [0, 0, 0, 255]);
  const canvas = page.locator("canvas");
  const height = (await canvas.boundingBox())?.height ?? 0;
  await canvas.hover({ position: { x: 50, y: height - 10 } });
  await page.mouse.down();
  await playground.expectPixel(0, 0, [255, 255, 0, 255]);
  await page.mouse.up();
  await page.keyboard.down("a");
  await playground.expectPixel(0, 0, [0, 255, 255, 255]);
  await page.keyboard.up("a");
  await playground.expectPixel(0, 0, [0, 255, 0, 255]);
});

test("resources last from frame to frame, until a rewind", async ({ playground, page }) => {
  const counter = `import printing;
[playground::ZEROS(1)] RWStructuredBuffer<int> frames;
[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)] [playground::CALL::ONCE]
void greet() { print("start %d;", frames[0]); }
[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
void count() { frames[0]++; }`;
  await openSlang(playground, shader(counter, "frames[0] > 5 ? 1 : 0, 0, 0"));
  await playground.expectPixel(0, 0, [255, 0, 0, 255]);
  await playground.button("Pause").click();
  await playground.button("Back to the start").click();
  await playground.expectPixel(0, 0, [0, 0, 0, 255]);
  await expect(playground.output).toHaveText("start 0;start 0;");
  await page.getByLabel("Picture size").selectOption("160");
  await expect(page.locator("canvas")).toHaveAttribute("width", "160");
});

test("a picture comes by URL, once, from the site", async ({ playground, page, baseURL }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const loading = (url: string) => `[playground::URL("${url}")] Texture2D<float4> picture;`;
  await openSlang(playground, shader(loading("static/jeep.jpg"), "picture[uint2(9, 9)].aaa"));
  await playground.expectPixel(0, 0, [255, 255, 255, 255]);
  await playground.write(shader(loading("static/jeep.jpg"), "picture[uint2(9, 9)].a, 0, 0"));
  await playground.expectPixel(0, 0, [255, 0, 0, 255]);
  expect(requests.filter((url) => url.endsWith(".jpg"))).toHaveLength(1);

  await playground.write(shader(loading("absent.png"), "0, 0, 0"));
  await expect(page.locator("#failure")).toContainText("absent.png: HTTP 404");
  const origin = new URL(baseURL ?? "").origin;
  expect(requests.filter((url) => /^http/.test(url) && !url.startsWith(origin))).toEqual([]);
});

test("a parameter that nothing supplies is underlined", async ({ playground, page }) => {
  await openSlang(playground, shader("StructuredBuffer<float3> colors;", "colors[0]"));
  await playground.expectState("error");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("colors");
});
