// The Call tab: forms made from signatures, their results, and the visitor's own files.

import { expect } from "@playwright/test";
import { png, saxpy, test } from "./workbench";

const colors = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [10, 20, 30, 255],
  [0, 0, 0, 255],
  [255, 255, 255, 255],
];

test("a pasted saxpy runs at once, and follows the form and the text", async ({
  playground,
  workbench,
  page,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await playground.open();
  await playground.write(saxpy);
  await expect(page.locator("#idle")).toContainText("The Call tab");
  expect(fetched.filter((url) => /page-workbench/.test(url))).toEqual([]);
  await playground.button("Open the Call tab").click();
  await workbench.call();
  await workbench.expectTable("y", ["0 0 0", "1 1 3", "2 2 6"]);
  await expect(workbench.card("y")).toContainText("1,000 elements of float32, from 0 to 2997");
  await expect(workbench.card("x")).toContainText("unchanged");
  await workbench.card("y").getByRole("button", { name: "Last" }).click();
  await workbench.expectTable("y", ["990 990 2970"]);

  await workbench.field("count").fill("3");
  await workbench.field("a").fill("0.1");
  await workbench.field("Contents of y").selectOption("values");
  await workbench.field("Values of y").fill("10, 20");
  await workbench.field("a").press("Enter");
  await workbench.expectTable("y", ["0 10 10", "1 20 20.1", "2 10 10.2"]);
  await workbench.expectAccessible();

  await playground.write(saxpy.replace("+=", "-="));
  await workbench.expectTable("y", ["0 10 10", "1 20 19.9", "2 10 9.8"]);
  await workbench.card("y").getByRole("button", { name: "Plot" }).click();
  await expect(workbench.field("Plot of y, from 9.8 to 19.9").locator("path")).toHaveAttribute(
    "d",
    /L50.00 0.00V0.00L100.00 100.00/,
  );
  await workbench.expectAccessible();
});

test("scalars of every type, enums, structs and pointers cross both ways", async ({
  workbench,
}) => {
  await workbench.open(`
    enum Shape { Round = 3, Square = 7 };
    struct Pair { int8 small; double big; };
    struct Mesh { int count; uniform float * uniform weights; Mesh * uniform next; };
    struct All { bool b; int8 i8; uint16 u16; uint32 u32; int64 i64; uint64 u64; float16 h; Shape shape; float<3> v; };
    export uniform All echo(uniform bool b, uniform int8 i8, uniform uint16 u16, uniform uint32 u32, uniform int64 i64,
                            uniform uint64 u64, uniform float16 h, uniform Shape shape, const uniform float<3> &v) {
        uniform All all = { b, i8, u16, u32, i64, u64, h * 2, shape, v };
        return all;
    }
    export uniform float16 half(uniform float16 h) { return h / 2; }
    export uniform int64 add(uniform Pair pair, uniform int &total, uniform float * uniform out) {
        total += pair.small; *out = pair.big; print("total %\\n", total);
        return -total;
    }
    export uniform float weigh(uniform Mesh * uniform mesh) {
        float sum = 0;
        foreach (i = 0 ... mesh->count) sum += mesh->weights[i];
        return mesh->next == NULL ? reduce_add(sum) : -1;
    }`);
  const typed = {
    i8: "-128",
    u16: "65535",
    u32: "4294967295",
    i64: "-9007199254740993",
    u64: "18446744073709551615",
  };
  for (const [name, text] of Object.entries(typed)) await workbench.field(name).fill(text);
  await workbench.field("h").fill("0.75");
  await workbench.field("shape").selectOption("Square");
  await workbench.call();
  const all = {
    b: "true",
    ...typed,
    h: "1.5",
    shape: "Square",
    "v[0]": "1",
    "v[1]": "2",
    "v[2]": "3",
  };
  await workbench.expectValues(
    Object.fromEntries(Object.entries(all).map(([name, text]) => [`result.${name}`, text])),
  );
  await workbench.field("i8").fill("128");
  await workbench.call("Failed");
  await expect(workbench.failure).toHaveText("i8: 128 is outside int8's range, -128 to 127.");

  await workbench.field("Function").selectOption("half");
  await workbench.call();
  await workbench.expectValues({ result: "1" });

  await workbench.field("Function").selectOption("add");
  await workbench.field("total").fill("40");
  await workbench.field("pair.big").fill("1e10");
  await workbench.call();
  await workbench.expectValues({ result: "-42", total: "42", out: "10000000000" });
  await expect(workbench.tab.locator(".printed")).toContainText("total 42");

  await workbench.field("Function").selectOption("weigh");
  await workbench.call();
  await workbench.expectValues({ result: "499500" });
});

test("traps and stray writes are told, and an endless call can be stopped", async ({
  playground,
  workbench,
}) => {
  await workbench.open(`export uniform int divide(uniform int a, uniform int b) {
        return a / b;
    }
    export void overrun(uniform int n, uniform int out[]) { foreach (i = 0 ... n + 1) out[i] = i; }
    export void spin() { print("spinning\\n"); while (true) {} }`);
  await workbench.field("b").fill("0");
  await workbench.call("Failed");
  await expect(workbench.failure).toHaveText(/^program.ispc:2:\d+: Trap: divide by zero/);

  await workbench.field("Function").selectOption("overrun");
  await expect(workbench.field("Size of out")).toHaveValue("n + 1");
  await workbench.field("Size of out").fill("n");
  await workbench.call(/with out-of-bounds accesses$/);
  await expect(workbench.warnings).toHaveText([
    /^program.ispc:4:\d+: Out-of-bounds write of out\[1000\]: out has 1,000 elements.$/,
  ]);
  await workbench.field("n").fill("1e9");
  await workbench.call("Failed");
  await expect(workbench.failure).toContainText("out passes the limit for one call: 256 MiB");

  await workbench.field("Function").selectOption("spin");
  await workbench.call("Running");
  await expect(workbench.tab.locator(".printed")).toContainText("spinning");
  await playground.editor.press("ControlOrMeta+.");
  await expect(workbench.tab.getByRole("status")).toHaveText("Stopped");
  await playground.expectProgramWorkers(0);
});

test("a data file becomes an array, and sets the count", async ({ workbench, page }) => {
  await workbench.open(saxpy);
  await workbench.drop(
    workbench.row("x"),
    "sheet.csv",
    "\ufeffday;x;z\r\nMon;1,5;7\r\nTue;-2,25;8\r\n;;\r\n",
  );
  await expect(workbench.field("count")).toHaveValue("2");
  await expect(workbench.field("How to read the file of x")).toHaveValue("only x");
  await workbench.call();
  await workbench.expectTable("y", ["0 0 3", "1 1 -3.5"]);
  await workbench.field("How to read the file of x").selectOption("every column, row by row");
  await expect(workbench.field("count")).toHaveValue("4");
  await workbench.call();
  await workbench.expectTable("y", ["0 0 3", "1 1 15", "2 2 -2.5", "3 3 19"]);

  await workbench.pick("x", "x.bin", Buffer.from(Float32Array.of(5).buffer));
  const rejections: [string, string | number, string][] = [
    ["words.txt", "1 2\n3 four\n", 'words.txt: line 2: "four" is not a number.'],
    ["odd.bin", 7, "odd.bin: its 7 bytes are not a whole number of 4-byte elements."],
    ["broken.png", "no picture", "broken.png: it is damaged, or is not a picture."],
    ["book.xlsx", 8, "book.xlsx: it is a workbook: save its sheet as CSV."],
    ["empty.csv", "", "empty.csv: it is empty."],
    ["huge.bin", 65 << 20, "huge.bin is over the limit of 64 MiB."],
  ];
  for (const [name, content, message] of rejections) {
    await workbench.drop(workbench.row("x"), name, content);
    await expect(workbench.row("x").getByRole("alert")).toHaveText(message);
  }
  await workbench.call();
  await workbench.expectTable("y", ["0 0 10"]);
  await workbench.field("Remove the file of x").click();
  await workbench.call();
  await expect(workbench.card("y")).toContainText("unchanged");

  await workbench.drop(workbench.row("count"), "stray.csv", "1");
  await expect(workbench.failure).toContainText("Drop the file on the row of the array");
  await workbench.drop(page.locator(".source"), "photo.png", png(3, colors));
  await expect(page.locator("#notice")).toContainText(
    "drop it on an array or a buffer in the Call tab",
  );
});

test("a picture goes into an array, and comes out as one", async ({ workbench }) => {
  await workbench.open(`
    export void invert(uniform int width, uniform int height, const uniform uint32 source[], uniform uint32 out[]) {
        foreach (y = 0 ... height, x = 0 ... width) out[y * width + x] = source[y * width + x] ^ 0xffffff;
    }`);
  await workbench.pick("source", "photo.png", png(3, colors));
  await expect(workbench.field("width")).toHaveValue("3");
  await expect(workbench.field("height")).toHaveValue("2");
  await workbench.call();
  const inverted = colors.flatMap((color) =>
    color.map((level, n) => (n < 3 ? 255 - level : level)),
  );
  expect(await workbench.pixels("out")).toEqual(inverted);
  await workbench.expectAccessible();
});

test("files fill a Slang program's buffer and texture", async ({ playground, workbench }) => {
  await workbench.open(
    `import playground;
    [playground::BLACK(8, 8)] RWTexture2D<float> photo;
//TEST_INPUT: ubuffer(data=[1 2], stride=4):out, name=values
    RWStructuredBuffer<int> values;
    [shader("compute")] [numthreads(1, 1, 1)] [playground::CALL::SIZE_OF("values")]
    void add(uint3 id : SV_DispatchThreadID) { values[id.x] += int(round(255 * photo[uint2(id.x, 1)])); }`,
    "program.slang",
  );
  await workbench.pick("values", "values.txt", "100 200\n300");
  await workbench.drop(workbench.row("photo"), "photo.png", png(3, colors));
  await workbench.expectTable("values", ["0 100 118", "1 200 200", "2 300 555"]);
  await workbench.expectAccessible();
  await playground.showTab("Output");
  await expect(playground.output).toContainText(/values: 3 × int32.*118.*200.*555/);
});
