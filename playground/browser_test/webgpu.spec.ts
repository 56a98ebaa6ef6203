// The playground and the embed on WebGPU: the switch, the ways of falling back, and Compare.

import { expect, type Page } from "@playwright/test";
import { expectAccessible, expectAccessibleInBothThemes } from "./accessibility";
import { block, element, test as embedding } from "./embedding";
import type { Playground } from "./playground";
import { test, withWebGPU } from "./swiftshader";
import { Workbench } from "./workbench";

const kernel = (body: string, declarations = "") => `import playground;
${declarations}
[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
void run() { ${body} }`;

const painting = (color: string, declarations = "") => `import playground; import rendering;
${declarations}
[shader("compute")] [numthreads(8, 8, 1)] [playground::CALL::SIZE_OF("outputTexture")]
void draw(uint2 at: SV_DispatchThreadID) { outputTexture.Store(at, float4(${color}, 255) / 255); }`;

/** It is 1 on the GPU, where a wave has 4 lanes, and 0 on the CPU. */
const onGPU = "float(WaveGetLaneCount() != 32)";

async function open(playground: Playground, text: string) {
  await playground.page.emulateMedia({ reducedMotion: "reduce" });
  await playground.openFiles({ "main.slang": text });
  await playground.expectState("done");
}

function expectOn(page: Page, device: "CPU" | "GPU") {
  const group = page.getByRole("group", { name: "Run on" });
  return expect(group.getByRole("button", { pressed: true })).toHaveText(device);
}

async function gpuWorker(page: Page) {
  for (const worker of page.workers()) {
    if ((await worker.evaluate(() => self.name).catch(() => "")) === "webgpu") return worker;
  }
  throw new Error("there is no worker for WebGPU");
}

test("the switch picks the GPU, and keeps the visitor's choice", async ({ playground, page }) => {
  const declarations = `[playground::SLIDER(7, 0, 100)] uniform float level;
    [playground::MOUSE_POSITION] uniform float4 mouse;`;
  await open(
    playground,
    painting(`100 * ${onGPU}, level, mouse.x > 0 ? 9 : at.y == 0`, declarations),
  );
  await expectOn(page, "GPU");
  await expect(page.locator(".summary")).toContainText("kB of WGSL");
  await playground.expectPixel(5, 399, [100, 7, 1, 255]);
  await page.getByRole("slider", { name: "level" }).fill("60");
  await playground.expectPixel(5, 0, [100, 60, 0, 255]);
  await page.locator("canvas").click();
  await playground.expectPixel(5, 0, [100, 60, 9, 255]);
  await page.getByLabel("Picture size").selectOption("160");
  await playground.expectPixel(159, 99, [100, 60, 9, 255]);
  await expectAccessible(page);

  await playground.button("CPU").click();
  await playground.expectPixel(5, 0, [0, 60, 9, 255]);
  await expect(page.locator(".summary")).toContainText("kB of WebAssembly");
  await expect(page.locator("#fallback")).toBeHidden();
  await page.reload();
  await playground.expectPixel(5, 0, [0, 60, 0, 255]);
  await expectOn(page, "CPU");
});

test("it falls back with a note, and comes back", async ({ playground, page }) => {
  const note = page.locator("#fallback");
  await open(
    playground,
    kernel('printf("%.10f", x);', "[playground::SLIDER(0.25, 0, 1)]\nuniform double x;"),
  );
  await expect(playground.output).toHaveText("0.2500000000");
  await expect(note).toContainText(
    "On the CPU, as WGSL does not support the type double. main.slang:5",
  );
  await expect(page.locator("#problems")).toBeHidden();
  await expectOn(page, "CPU");
  await expectAccessible(page);

  const tooShared = "groupshared float all[60000]; [playground::FRAME_ID] uniform int n;";
  await playground.write(kernel('all[n] = 3; printf("%g", all[n]);', tooShared));
  await expect(playground.output).toHaveText("3");
  await expect(note).toContainText(/this device refused the program: .*workgroup/);

  await playground.write(kernel(`printf("on the GPU: %g", ${onGPU});`));
  await expect(playground.output).toHaveText("on the GPU: 1");
  await expect(note).toBeHidden();

  await (await gpuWorker(page)).evaluate(() => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function () {
      GPUDevice.prototype.createCommandEncoder = createCommandEncoder;
      this.destroy();
      return this.createCommandEncoder();
    };
  });
  await playground.button("Run").click();
  await expect(playground.output).toHaveText("on the GPU: 0");
  await expect(note).toContainText("the WebGPU device was lost");
  await playground.write(kernel(`printf("still: %g", ${onGPU});`));
  await expect(playground.output).toHaveText("still: 0");
  await playground.button("GPU").click();
  await expect(playground.output).toHaveText("still: 1");
  await expectOn(page, "GPU");
});

test("a plan's features are requested, and a missing one is named", async ({
  playground,
  page,
}) => {
  await open(playground, kernel(`printf("with subgroups: %g", ${onGPU});`));
  await expect(playground.output).toHaveText("with subgroups: 1");

  // SwiftShader has no texture-formats-tier2, which a texture that is read and written needs.
  await playground.write(
    kernel(
      `image[0] += float2(1, 2); printf("%g %g", image[0].y, ${onGPU});`,
      "[playground::BLACK(2, 2)] RWTexture2D<float2> image;",
    ),
  );
  await expect(playground.output).toHaveText("2 0");
  await expect(page.locator("#fallback")).toContainText("lacks the feature texture-formats-tier2");
});

test("a buffer is listed, and takes a file", async ({ playground }) => {
  await open(
    playground,
    `//TEST_INPUT: ubuffer(data=[1 2 3], stride=12):out, name=points
    RWStructuredBuffer<int3> points;
    [numthreads(1, 1, 1)] void computeMain() {
      uint count, stride;
      points.GetDimensions(count, stride);
      points[count - 1] += points[0].zyx * 16 * int(${onGPU});
    }`,
  );
  await expect(playground.output).toContainText(/\[0\] +0x00000031 +49/);
  await playground.showTab("Call");
  await new Workbench(playground).pick("points", "points.csv", "1,1,2\n4,5,6\n");
  await playground.showTab("Output");
  await expect(playground.output).toContainText(/points: 6 × int32.*\[3\] +0x00000024 +36/);
});

test("Compare shows and counts the differences", async ({ playground, page }) => {
  const tab = page.locator("#compare");
  const figure = (name: string) => tab.locator(`dt:text-is("${name}") + dd`);
  const pixel = (name: string, x: number) =>
    tab
      .getByRole("img", { name })
      .evaluate(
        (canvas: HTMLCanvasElement, x) => [
          ...(canvas.getContext("2d")?.getImageData(x, 0, 1, 1).data.slice(0, 3) ?? []),
        ],
        x,
      );
  const color = `${onGPU} * (at.x < 16 ? 30 + frame : at.x < 64), 20, 30`;
  await open(playground, painting(color, "[playground::FRAME_ID] uniform int frame;"));
  await playground.showTab("Compare");
  await expect(tab.getByRole("status")).toContainText("more than rounding in 2.5% of the pixels");
  await expect(figure("Pixels that differ")).toHaveText("25,600 of 256,000 (10%)");
  await expect(figure("Largest difference")).toHaveText("30 in 255, at 0, 0");
  await expect(figure("Mean difference")).toHaveText("0.275 in 255");
  await expect(figure("Peak signal to noise")).toHaveText("39.4 dB");
  expect([await pixel("CPU", 0), await pixel("GPU", 0)]).toEqual([
    [0, 20, 30],
    [30, 20, 30],
  ]);
  expect([await pixel("Difference", 20), await pixel("Difference", 100)]).toEqual([
    [40, 80, 190],
    [0, 0, 0],
  ]);
  await tab.getByRole("img", { name: "GPU" }).hover({ position: { x: 2, y: 2 } });
  await expect(tab).toContainText("0 20 30 on the CPU, 30 20 30 on the GPU");
  await tab.getByLabel("Frames to run").selectOption("10");
  await expect(figure("Largest difference")).toContainText("39 in 255");
  await expectAccessibleInBothThemes(page);

  const buffer =
    "//TEST_INPUT: ubuffer(data=[0 0], stride=4):out, name=b\nRWStructuredBuffer<float> b;";
  await playground.write(kernel(`b[1] = 0.5 + ${onGPU}; printf("hello");`, buffer));
  await expect(tab.getByRole("status")).toHaveText("The buffers differ. Both print the same.");
  await expect(figure("b")).toHaveText(
    "1 of 2 values differ, [1] most: 0.5 on the CPU, 1.5 on the GPU",
  );

  const mixed = `struct Mixed { int count; float2 at; }
    //TEST_INPUT: ubuffer(data=[0 0 0 0 0 0], stride=12):out, name=b
    RWStructuredBuffer<Mixed> b;
    [playground::SLIDER(1, 0, 9)] uniform int ulps;`;
  await playground.write(kernel(`b[1].at.y = asfloat(0x3F800000 + ulps * int(${onGPU}));`, mixed));
  await expect(tab.getByRole("status")).toHaveText("The buffers differ only by rounding.");
  await expect(figure("b")).toHaveText(/^1 of 6 .*\[1\].at\[1\] most: 1 on the CPU, 1.0000001 on/);
  await page.getByLabel("ulps").fill("5");
  await expect(tab.getByRole("status")).toHaveText("The buffers differ.");
});

const embedded = embedding.extend(withWebGPU);

embedded("an embed runs on either device", async ({ docs, page }) => {
  await docs.open(element('language="slang" autorun', block(kernel(`printf("%g", ${onGPU});`))));
  const embed = docs.embed();
  await expect(embed.output).toHaveText("1");
  await expectOn(page, "GPU");
  await expectAccessible(page);
  await embed.press("CPU");
  await expect(embed.output).toHaveText("0");
  await embed.press("GPU");
  await embed.write(
    kernel('printf("%.1f", x);', "[playground::SLIDER(2, 0, 3)] uniform double x;"),
  );
  await embed.press("Run");
  await expect(embed.output).toHaveText("2.0");
  await expect(embed.element.getByRole("group", { name: "Run on" })).toContainText(
    "On the CPU, as WGSL",
  );
});
