// <lanewise-playground> on a page of another origin.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import MarkdownIt from "markdown-it";
import { Sample } from "../web/embed/sample";
import { expectFlawless } from "./accessibility";
import { block, element, test } from "./embedding";
import { imageHeader, Playground, painting, printing } from "./playground";

test("without the script, the reader sees the plain block", async ({ docs, page }) => {
  await page.route("**/embed.js", (route) => route.abort());
  await docs.open(element("", block("set-up", "hidden"), block(printing("a"))));
  await expect(docs.embed().element).toHaveText(printing("a"), { useInnerText: true });
});

test("ten embeds load each part once, when it is first needed", async ({ docs, page }) => {
  const numbers = [...Array(10).keys()];
  await docs.open(numbers.map((n) => element("", block(printing(`<b>${n}`)))).join(""));
  await docs.embed(9).expectState("idle");
  expect(docs.downloads).toEqual(["embed.js"]);

  for (const n of numbers) await docs.embed(n).press("Run");
  for (const n of numbers) await expect(docs.embed(n).output).toHaveText(`<b>${n}`);
  const forRunning = [
    "compiler-ispc.wasm",
    "compiler-worker.js",
    "embed-runner.js",
    "embed.js",
    "runner-worker.js",
  ];
  expect(docs.downloads.toSorted()).toEqual(forRunning);

  await docs.embed(0).write("export void main() { while (true) {} }");
  await docs.embed(0).expectState("running");
  await docs.embed(1).write(printing("edited"));
  await expect(docs.embed(1).output).toHaveText("edited");
  await docs.embed(0).press("Stop");
  await docs.embed(0).expectState("done");
  await docs.embed(1).press("Reset");
  await expect(docs.embed(1).code).toHaveText(printing("<b>1"));
  await expect(docs.embed(1).output).toBeHidden();
  expect(docs.downloads.toSorted()).toEqual([...forRunning, "embed-editor.js"].sort());
  await expect(page.locator("iframe")).toHaveCount(0);
});

test("hidden lines and files last through edits, and open in the playground", async ({
  docs,
  page,
}) => {
  await docs.open(
    element(
      'language="ispc" lanes="4"',
      block('#include "n.isph"\nexport void main() {', "hidden"),
      block('\n    print("%", N);\n  '),
      block("}", "hidden"),
      block("#define N 2", 'data-file="n.isph"'),
    ),
  );
  const embed = docs.embed();
  await page.evaluate(() => {
    document.onkeydown = () => false; // as a site's search key does
  });
  await embed.code.click({ position: { x: 54, y: 8 } });
  await expect(embed.editor).toBeFocused();
  await page.keyboard.type("n=");
  await expect(embed.output).toHaveText("n=2");

  await embed.write("int fine;\nabsent();");
  await embed.expectState("error");
  await expect(embed.messages).toContainText("main.ispc:2:1: error:");
  await expect(embed.element.locator(".cm-lintRange-error")).toContainText("a");
  await expectFlawless(page);
  await embed.write("assert(programIndex < 1);");
  await expect(embed.messages).toContainText("main.ispc:1:1: assertion failed");

  await embed.write('print("% of %", N, programCount);');
  await embed.press("n.isph");
  await embed.write("#define N 3");
  await expect(embed.output).toHaveText("3 of 4");
  await embed.press("main.ispc");
  await expect(embed.code).not.toContainText("main");
  await embed.press("Show hidden lines");
  await expect(embed.code).toContainText("export void main() {");

  const opening = page.waitForEvent("popup");
  await page.getByRole("link", { name: "Open in playground" }).click();
  await expect(new Playground(await opening).output).toHaveText("3 of 4");
});

test("the main file is the one that no other names", () => {
  const mainOf = (extension: string, ...lines: string[]) =>
    new Sample(extension, ["// part", `//@ file whole.${extension}`, ...lines]).request().main;
  expect(mainOf("slang", "import playground; import main;")).toBe("whole.slang");
  expect(mainOf("slang", "import playground; // old; import main;")).toBe("main.slang");
  expect(mainOf("ispc", '#include ".\\main.ispc"')).toBe("whole.ispc");
});

test("every source extension can name the main file, in either letter case", () => {
  const findMain = (names: string[], lastLine = "") => {
    const lines = names.flatMap((name) => [`//@ file ${name}`, "// code"]);
    return new Sample("slang", [...lines, lastLine]).request().main;
  };
  for (const main of ["a.hlsl", "a.fx", "a.compute", "A.SLANG", "A.ISPC", "a.lir"]) {
    expect(findMain(["b.isph", "b.slangh", "b.hlsli", "b.fxh", main])).toBe(main);
  }
  for (const included of ["b.fx", "b.compute", "B.HLSL", "B.SLANG"]) {
    expect(findMain([included, "a.fx"], `#include "${included}"`)).toBe("a.fx");
  }
});

test("on a phone, controls with long names stay inside the embed", async ({ docs, page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  const name = "atmosphericScatteringCoefficientMultiplierAtSeaLevel";
  const code = `import playground;
    [playground::SLIDER(0.5, 0.0, 1.0)] uniform float ${name};
    [playground::COLOR_PICK(1.0, 0.0, 0.0)] uniform float3 ${name}Tint;
    [shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
    void report() { printf("%.1f", ${name} * ${name}Tint.r); }`;
  await docs.open(element('language="slang" autorun', block(code)));
  const embed = docs.embed();
  await expect(embed.output).toHaveText("0.5");
  const controlParts = embed.element.locator("#controls label > *");
  await expect(controlParts).toHaveCount(5);
  for (const part of await controlParts.all()) await expect(part).toBeInViewport({ ratio: 0.99 });
  await embed.element.getByRole("slider").press("End");
  await expect(embed.output).toHaveText("1.0");
});

test("the manual, as markdown-it builds it, is upgraded and prints what it says", async ({
  docs,
  page,
}) => {
  const manual = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
  const ignored = "```ispc\n//@ ignore\nplain\n```";
  await docs.open(new MarkdownIt().render(manual + ignored), 'data-upgrade="autorun"');
  const outputs = await page.locator(".language-output").allTextContents();
  expect(outputs).toHaveLength(2);
  for (const [n, text] of outputs.entries()) await expect(docs.embed(n).output).toHaveText(text);
  await expect(docs.embed(2).element.locator(".heading strong")).toHaveText("coalesce");
  await docs.embed(3).expectState("error");
  await docs.embed(4).expectState("error");
  await expect(page.locator("lanewise-playground")).toHaveCount(5);
  await expect(docs.embed(0).code).not.toContainText(/main|\/\/@/);

  const later = `<div class="language-ispc"><div><pre><code>// a<br>${printing("later")}`;
  await page.locator("main").evaluate((main, html) => {
    main.innerHTML = html;
  }, later);
  await expect(docs.embed().output).toHaveText("later");
});

test("a picture is drawn, and the theme follows the page", async ({ docs, page }) => {
  await docs.open(element('autorun size="30x20"', block(painting("0xff0000ff"))));
  const embed = docs.embed();
  await expect(embed.element.locator("canvas")).toBeVisible();
  const corner = await embed.element
    .locator("canvas")
    .evaluate((canvas: HTMLCanvasElement) => [
      canvas.width,
      ...(canvas.getContext("2d")?.getImageData(29, 19, 1, 1).data ?? []),
    ]);
  expect(corner).toEqual([30, 255, 0, 0, 255]);

  const box = embed.element.locator("article");
  await expect(box).toHaveCSS("color-scheme", "light");
  await page.evaluate(() => document.body.style.setProperty("color", "oklch(90% 0.02 250)"));
  await expect(box).toHaveCSS("color-scheme", "dark");
  await embed.element.evaluate((element) => element.setAttribute("theme", "light"));
  await expect(box).toHaveCSS("color-scheme", "light");
});

test("an animation waits while it is out of view", async ({ docs }) => {
  const ticking = block(`${imageHeader} { print("."); }`);
  await docs.open("<br>".repeat(100) + element('autorun size="1x1"', ticking));
  const embed = docs.embed();
  await expect(embed.output).toHaveText(".");
  await embed.element.scrollIntoViewIfNeeded();
  await expect(embed.output).toContainText("....");
});

test("a share opens by its id, and in an iframe", async ({ docs, page, request }) => {
  const share = async (main: string, files: Record<string, string>) => {
    const response = await request.post("/api/shares", {
      data: { files, main, options: { lanes: 16 } },
    });
    return (await response.json()).id;
  };
  const id = await share("b.ispc", {
    "a.ispc": "uniform int lanes() { return programCount; }",
    "b.ispc": 'uniform int lanes(); export void main() { print("% shared", lanes()); }',
  });
  const fetching = await share("a.slang", {
    "a.slang": `import playground;
      [playground::DATA("${docs.origin}/words")] StructuredBuffer<int> words;
      [shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
      void show() { printf("%d", words[0]); }`,
  });
  const embeds = [id, fetching, "absent"].map((id) => element(`share="${id}" autorun`));
  await docs.open(`<iframe src="${docs.site}s/${id}" width=1000 height=500></iframe>${embeds}`);
  await expect(docs.embed(0).output).toHaveText("16 shared");
  await expect(docs.embed(1).messages).toContainText(`wants to load from ${docs.origin}`);
  await expect(docs.embed(2).messages).toContainText("The share could not be opened.");
  await expect(page.frameLocator("iframe").locator("#output")).toContainText("16 shared");
});

test("faults in the markup or the network are told, and Run tries again", async ({
  docs,
  page,
}) => {
  await page.route("**/compiler-ispc.wasm", (route) => route.abort(), { times: 1 });
  await docs.open(element("autorun", block(printing("a"))) + element('lanes="3"', block("kept")));
  await expect(docs.embed(1).messages).toHaveText("The lanes must be 1, 4, 8 or 16.");
  await expect(page.getByText("kept")).toBeVisible();
  await expect(docs.embed().messages).toContainText("The compiler could not be loaded.");
  await docs.embed().press("Run");
  await expect(docs.embed().output).toHaveText("a");
});
