// The Debug tab: stepping, pixels, mistakes and the heat map, in both languages.

import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { imageHeader, type Playground, test } from "./playground";

const buffer = `//TEST_INPUT: ubuffer(data=[0 0 0 0 0 0 0 0], stride=4):out, name=result
RWStructuredBuffer<int> result;`;
const kernel = (threads: number) =>
  `[shader("compute")] [numthreads(${threads}, 1, 1)] void computeMain(int id: SV_DispatchThreadID)`;

class Debugger {
  constructor(
    private readonly playground: Playground,
    private readonly page: Page,
  ) {}

  /** Opens a program, in gangs of four, and then the Debug tab. */
  static async open(playground: Playground, name: string, text: string) {
    const { page } = playground;
    // Each test runs in both languages, and so in both themes.
    const colorScheme = name.endsWith(".slang") ? "dark" : "light";
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await playground.openFiles({ [name]: text });
    await page.getByLabel("Lanes", { exact: true }).selectOption("4");
    await playground.expectState(/running|done|error/);
    await playground.showTab("Debug");
    return new Debugger(playground, page);
  }

  get status() {
    return this.page.locator("#debug-status");
  }

  async press(name: string, times = 1) {
    for (let n = 0; n < times; n++) await this.playground.button(name).click();
  }

  /** Checks the line that is lit, what each lane is doing, and some rows. */
  async expect(line: number, lanes: string, rows: Record<string, string> = {}) {
    await expect(this.status).toContainText(new RegExp(`^(Before|At) line ${line}:`));
    await expect(this.page.locator(".debug-grid .mask td")).toHaveText(lanes.split(", "));
    for (const [path, cells] of Object.entries(rows)) {
      await expect(this.page.locator(`[data-path="${path}"] td`)).toHaveText(cells.split(", "));
    }
  }

  async clickGutter(line: number) {
    const number = this.page
      .locator("#editor .cm-lineNumbers")
      .getByText(`${line}`, { exact: true });
    const box = await number.last().boundingBox();
    const gutter = await this.page.locator(".cm-breakpoints").boundingBox();
    await this.page.mouse.click((gutter?.x ?? 0) + 8, (box?.y ?? 0) + 8);
  }

  async clickPixel(x: number, y: number) {
    const picker = this.page.locator("#pixel-picker");
    const { width = 0, height = 0 } = (await picker.boundingBox()) ?? {};
    await picker.click({ position: { x: (x * width) / 640, y: (y * height) / 400 } });
    const read = async (name: string) => Number(await this.page.getByLabel(name).inputValue());
    return { x: await read("Pixel x"), y: await read("Pixel y") };
  }
}

const allOn = "on, on, on, on";

/** The two languages' programs are the same line for line. */
function stepper(top: string, entry: string, id: string, finish: string): string {
  return `${top}
struct Pair { int low, high; };
int halve(int n) {
    if (n == 1)
        return 0;
    return n / 2;
}
${entry} {
    Pair pair = { ${id} + 1, 0 };
    for (int k = 0; k < pair.low; k++) {
        if (k == 2 && pair.low == 3)
            break;
        pair.high += halve(pair.low);
    }
    ${finish}
}`;
}

const steppers = {
  "steps.ispc": stepper(
    "uniform int result[32];\n",
    "export void main()",
    "programIndex",
    'result[pair.high] = 1; print("%\\n", pair.high);',
  ),
  "steps.slang": stepper(
    buffer,
    kernel(4),
    "id",
    'result[pair.high] = 1; printf("%d,", pair.high);',
  ),
};

for (const [name, text] of Object.entries(steppers)) {
  test(`${name} is stepped forwards and backwards`, async ({ playground, page }) => {
    const debug = await Debugger.open(playground, name, text);
    await debug.press("Debug from the start");
    await debug.expect(10, allOn);
    await debug.press("Step into", 6);
    await debug.expect(7, "return 6, on, on, on", { n: "1, 2, 3, 4" });
    await expect(page.locator(".cm-next")).toHaveText("return n / 2;");
    await debug.press("Step into backwards");
    await debug.expect(6, "on, if 5, if 5, if 5");
    await expect(page.locator(".debug-idle")).toHaveText(
      "Lanes 1–3 failed the condition of the if on line 5",
    );
    await page.getByRole("navigation", { name: "Calls" }).getByRole("button").first().click();
    await debug.expect(6, "on, if 5, if 5, if 5", { "pair.high": "0, 0, 0, 0" });
    await debug.press("Step out");
    await debug.expect(11, allOn, { "pair.high": "0, 1, 1, 2" });

    await debug.clickGutter(13);
    await debug.press("Continue");
    await debug.expect(13, "loop 11, loop 11, on, if 12", { k: "1, 2, 2, 2" });
    await page.keyboard.press("F10");
    await debug.expect(14, "loop 11, loop 11, break 13, on");
    await page.keyboard.press("F10");
    await debug.expect(11, "loop 11, loop 11, break 13, on", { "pair.high": "0, 2, 2, 6" });
    await expect(page.locator(".debug-grid .changed")).toHaveText(["6"]);
    await expectAccessible(page);
    await debug.press("Continue backwards");
    await debug.expect(13, "loop 11, loop 11, on, if 12", { "pair.high": "0, 2, 2, 4" });
    await page.getByRole("button", { name: "pair", exact: true }).click();
    await expect(page.locator('[data-path="pair.high"]')).toHaveCount(0);

    // An edit ends the session, and the breakpoint stays with its line.
    await playground.editor.press("ControlOrMeta+Home");
    await page.keyboard.press("Enter");
    await expect(debug.status).toContainText("The program has changed");
    await playground.expectState("done");
    await debug.press("Debug from the start");
    await debug.press("Continue");
    await debug.expect(14, "loop 12, loop 12, on, if 13");
  });

  test(`${name} has a heat map`, async ({ playground, page }) => {
    const debug = await Debugger.open(playground, name, text);
    await debug.press("Heat map");
    const row = (line: number) =>
      page.locator("#heat tr", { hasText: new RegExp(`^line ${line}`) });
    await expect(row(14).locator("td")).toHaveText([
      "4",
      "56%",
      "7",
      "pair.high += halve(pair.low);",
    ]);
    await expect(row(13).locator("td")).toHaveText(["1", "25%", "3", "break;"]);
    await expect(page.locator(".cm-heat .heat").first()).toHaveText("456%");
    await expect(page.locator("#gathers li")).toHaveText([
      /^Scatter on line 16\. The index is carried/,
    ]);
    await expect(page.locator(".cm-heat b")).toHaveText(["S"]);
    await expectAccessible(page);

    await playground.write(text.replace("k == 2", "k == 1").replace("[pair.high]", "[0]"));
    await expect(row(14).locator("td")).toHaveText([
      "4",
      "50%",
      "8",
      "pair.high += halve(pair.low);",
    ]);
    await playground.choose("Masks");
    await expect(page.locator(".cm-heat")).toHaveCount(0);
  });
}

test("lanes that differ look different, and a pointer to a member opens into it alone", async ({
  playground,
  page,
}) => {
  const text = `struct Point { float x, y, z; };
export void main() {
    float large = 2097152.0 + programIndex * 1000, close = 1.0d + programIndex * 1.1920929e-7d;
    float tiny = 1e-9 + programIndex * 1e-14, thirds = programIndex / 3.0;
    uniform Point point = { 1, 2, 3 }; uniform float * uniform member = &point.y;
    print("");
}`;
  const debug = await Debugger.open(playground, "values.ispc", text);
  await debug.press("Debug from the start");
  await debug.press("Step over", 3);
  await debug.press("member");
  await debug.expect(6, allOn, {
    large: "2097152, 2098152, 2099152, 2100152",
    close: "1, 1.0000001, 1.0000002, 1.0000004",
    tiny: "1e-9, 1.00001e-9, 1.00002e-9, 1.00003e-9",
    thirds: "0, 0.3333, 0.6667, 1",
    "member.*": "2",
  });
  await expect(page.locator('[data-path^="member"]')).toHaveCount(2);
});

test("the heat map shows each line's most wasteful statement, worst line first", async ({
  playground,
  page,
}) => {
  const text = `export void main() {
    float s = 0;
    foreach (i = 0 ... 800) {
        for (uniform int k = 0; k < 10; k++) s += k;
        if (i % 2 == 0) s -= 1;
        if (i % 8 == 0) s += sqrt((float)i);
    }
}`;
  await playground.openFiles({ "waste.ispc": text });
  await playground.showTab("Debug");
  await playground.button("Heat map").click();
  const rows = page.locator("#heat tbody tr");
  await expect(rows.nth(0).locator("> *")).toContainText(["line 6", "100", "12%", "700"]);
  await expect(rows.nth(1).locator("> *")).toContainText(["line 5", "100", "50%", "400"]);
  await expect(rows.nth(2).locator("> *")).toContainText(["line 4", "1,100", "100%", "0"]);
});

const mistakes = {
  "wrong.ispc": `\n\nexport void main() {
    int list[3] = { 1, 2, 3 }, id = programIndex, got;
    if (id != 1) got = list[id];
    if (got > 0) print("");
}`,
  "wrong.slang": `${buffer}\n${kernel(4)} {
    int list[3] = { 1, 2, 3 }, got;
    if (id != 1) got = list[id];
    if (got > 0) result[id] = 1;
}`,
};

for (const [name, text] of Object.entries(mistakes)) {
  test(`${name} stops at its mistakes`, async ({ playground, page }) => {
    const debug = await Debugger.open(playground, name, text);
    await debug.press("Debug from the start");
    await debug.press("Continue");
    await debug.expect(5, "on, if 5, on, on", { got: "?, ?, ?, ?" });
    await expect(page.locator("#debug-mistake")).toHaveText(
      "line 5 Out-of-bounds access in lane 3: index 3 of an array of 3",
    );
    await expect(page.locator(".debug-grid .wrong")).toHaveText(["3"]);
    await expectAccessible(page);
    await debug.press("Continue");
    await expect(page.locator("#debug-mistake")).toContainText(
      /line 6 Uninitialized read of "got" in lane 1/,
    );
  });
}

const pictures = {
  "picture.ispc": `\n\n\n\n${imageHeader} {
    foreach (y = 0 ... height, x = 0 ... width) {
        int shade = (x + y) % 256;
        pixels[y * width + x] = 0xFF000000 + shade;
    }
}`,
  // The picture shows what another kernel has left in a buffer.
  "picture.slang": `import playground; import rendering;
[playground::ZEROS(1)] RWStructuredBuffer<int> frames;
[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)] void tick() { frames[0]++; }
[shader("compute")] [numthreads(16, 16, 1)] [playground::CALL::SIZE_OF("outputTexture")]
void draw(int2 at: SV_DispatchThreadID) {
    int x = at.x, y = 399 - at.y, frame = frames[0] % 256;
    int shade = (x + y) % 256;
    drawPixel(uint2(at), (int2 size) => float4(shade, frame, 0, 255) / 255.0);
}`,
};

for (const [name, text] of Object.entries(pictures)) {
  test(`a pixel of ${name} leads to its gang`, async ({ playground, page }) => {
    const debug = await Debugger.open(playground, name, text);
    await debug.press("Play");
    await expect(page.locator("#time")).not.toHaveText(/^0\.[0-4] s/);
    const expectGang = async (x: number, y: number) => {
      await playground.button(`Go to the write of pixel ${x}, ${y}`).click();
      const xs = [0, 1, 2, 3].map((lane) => x - (x % 4) + lane);
      const shade = xs.map((x) => (x + y) % 256).join(", ");
      await debug.expect(8, allOn, { x: xs.join(", "), y: `${y}, ${y}, ${y}, ${y}`, shade });
      await expect(page.locator(".debug-grid th", { hasText: /\d pixel/ })).toHaveText(
        `${x % 4} pixel`,
      );
    };
    const clicked = await debug.clickPixel(500, 300);
    expect(Math.hypot(clicked.x - 500, clicked.y - 300)).toBeLessThan(4);
    await expectGang(clicked.x, clicked.y);
    if (name.endsWith(".slang")) {
      const [, frame] = await playground.pixel(0, 0);
      await debug.expect(8, allOn, { frame: Array(4).fill(frame).join(", ") });
    }

    await page.getByLabel("Pixel x").fill("638");
    await page.getByLabel("Pixel y").fill("399");
    await page.keyboard.press("Enter");
    await expectGang(638, 399);
    await debug.press("Heat map");
    await expect(
      page
        .locator("#heat tr", { hasText: /^line 7/ })
        .locator("td")
        .first(),
    ).toHaveText("64,000");
  });
}

test("an endless loop can be paused, while the page goes on compiling", async ({
  playground,
  page,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  const text = "export void main() {\n    foreach (i = 0 ... 3)\n        while (i < 9) {}\n}";
  const debug = await Debugger.open(playground, "endless.ispc", text);
  await debug.press("Stop");
  const hasDebugger = () => fetched.some((url) => url.endsWith("/debugger.wasm"));
  expect(hasDebugger(), "the debugger is fetched before it is used").toBe(false);
  await debug.press("Debug from the start");
  await debug.press("Continue");
  await expect(debug.status).toContainText(/Running: [\d,]+ steps/);
  expect(hasDebugger()).toBe(true);
  await debug.press("Pause");
  await debug.expect(3, "on, on, on, tail 2", { i: "0, 1, 2, 3" });
  await debug.press("Continue");
  await playground.write('export void main() { print("done"); }');
  await playground.showTab("Output");
  await expect(playground.output).toHaveText("done");
});
