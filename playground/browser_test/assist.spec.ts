// Hover, completion, signature help and go to definition, in the playground and in an embed.

import { expect, type Locator } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { block, element, test as embedTest } from "./embedding";
import { test } from "./playground";

/** The parts of one editor. */
class Assisted {
  constructor(readonly root: Locator) {}

  get keyboard() {
    return this.root.page().keyboard;
  }

  get hover() {
    return this.root.locator(".cm-tooltip-hover .cm-card");
  }

  get signature() {
    return this.root.locator(".cm-signature");
  }

  get options() {
    return this.root.getByRole("option");
  }

  get activeLine() {
    return this.root.locator(".cm-activeLine");
  }

  /** Moves the pointer to the first character of some text, where that last occurs. */
  async pointAt(text: string) {
    const { x, y } = await this.root.locator(".cm-content").evaluate((content, wanted) => {
      const lines = [...content.children];
      const line = lines.findLast(({ textContent }) => textContent?.includes(wanted)) as Element;
      let offset = line.textContent.lastIndexOf(wanted);
      const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      let node = nodes.nextNode() as Text;
      for (; offset >= node.length; node = nodes.nextNode() as Text) offset -= node.length;
      const range = document.createRange();
      range.setStart(node, offset);
      range.setEnd(node, offset + 1);
      const box = range.getBoundingClientRect();
      return { x: box.x + box.width / 3, y: box.y + box.height / 2 };
    }, text);
    await this.root.page().mouse.move(x, y);
    return { x, y };
  }

  /** CodeMirror ignores keys for a moment after the list opens. */
  async selectFirstOption() {
    await this.root.page().waitForTimeout(100);
    await this.keyboard.press("ArrowDown");
  }

  async click(text: string) {
    const { x, y } = await this.pointAt(text);
    await this.root.page().mouse.click(x, y);
  }
}

const languages = [
  {
    colorScheme: "light" as const,
    files: {
      "main.ispc": `#include "ray.isph"
export void main() {
    /* 😀 é */ Ray ray = { 1, 2 };
    print("%", reach(ray, 2));
}`,
      "ray.isph": `struct Ray { float near; float far; };
// How far it goes.
static float reach(Ray r, uniform int times) { return r.far * times; }`,
    },
    hover: "varying Ray rayvarying: one value for each of 8 lanes · 64 bytes",
    members: ["farvarying float", "nearvarying float"],
    overload: "varying float clamp(varying float x, varying float low, varying float high)",
    parameter: "varying float low",
    definition: /^static float reach/,
  },
  {
    colorScheme: "dark" as const,
    files: {
      "main.slang": `import ray;
[shader("compute")] [numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID) {
    /* 😀 é */ Ray ray = { id, 2 * id };
    printf("%f", reach(ray, 2));
}`,
      "ray.slang": `struct Ray { float near; float far; };
// How far it goes.
float reach(Ray r, int times) { return r.far * times; }`,
    },
    hover: "Ray rayinferred varying: one value for each lane · 8 bytes",
    members: ["farfloat", "nearfloat"],
    overload: "T clamp<T>(T x, T low, T high)",
    parameter: "T low",
    definition: /^float reach/,
  },
];

for (const { files, colorScheme, ...wanted } of languages) {
  const [main = "", other] = Object.keys(files);

  test(`the editor explains and completes ${main}`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await playground.openFiles(files as unknown as Record<string, string>);
    await expect(playground.editor).toContainText("reach(ray, 2)");
    const editor = new Assisted(page.locator("#editor"));
    const { keyboard, hover, options, signature } = editor;

    await editor.pointAt("ray = ");
    await expect(hover).toHaveText(wanted.hover);
    await expectAccessible(page);

    await editor.click("reach(");
    await keyboard.press("ControlOrMeta+i");
    await expect(hover.locator("p")).toHaveText("How far it goes.");
    await keyboard.press("Escape");
    await expect(hover).toBeHidden();

    await keyboard.press("End");
    await keyboard.type("\ncla");
    await expect(options.first()).toHaveText("clamp");
    await editor.selectFirstOption();
    await expect(page.locator(".cm-completionInfo p")).toContainText(/low(,| to) high/);
    await expectAccessible(page);
    await keyboard.press("Enter");
    await keyboard.type("(ray.");
    await expect(options).toHaveText(wanted.members);
    await keyboard.type("ne");
    await expect(options).toHaveCount(1);
    await options.click();
    await keyboard.type(", ");
    await expect(editor.activeLine).toHaveText("    clamp(ray.near, )");
    await expect(signature.locator("code")).toHaveText(wanted.overload);
    await expect(signature.locator("mark")).toHaveText(wanted.parameter);
    await expectAccessible(page);
    await keyboard.press("ControlOrMeta+Shift+ArrowDown");
    await expect(signature.locator("code")).not.toHaveText(wanted.overload);
    await signature.getByRole("button", { name: "Previous overload" }).click();
    await expect(signature.locator("code")).toHaveText(wanted.overload);
    await keyboard.type("0, 1)");
    await expect(signature).toBeHidden();

    // The library has no file to go to.
    await editor.click("clamp");
    await keyboard.press("F12");
    await expect(hover).toContainText("overloads");
    await keyboard.press("Escape");
    await keyboard.down("ControlOrMeta");
    await editor.click("reach(");
    await keyboard.up("ControlOrMeta");
    await expect(editor.activeLine).toHaveText(wanted.definition);
    await expect(playground.fileTabs.and(page.locator("[aria-current=true]"))).toHaveText(
      `${other}`,
    );
    await editor.click("far * ");
    await keyboard.press("F12");
    await expect(editor.activeLine).toHaveText(/^struct Ray/);
  });
}

test("Enter starts a line after a complete word, and Tab completes", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.write("");
  const { keyboard, options } = new Assisted(page.locator("#editor"));
  const typeUntilListOpens = async (text: string) => {
    await keyboard.type(text);
    await expect(options.first()).toBeVisible();
    await page.waitForTimeout(100); // CodeMirror ignores keys for a moment after the list opens
  };
  for (const line of ["struct Point", "{};\n#ifdef FAST", "#endif\nvoid f() {\ndo"]) {
    await typeUntilListOpens(line);
    await keyboard.press("Enter");
  }
  await typeUntilListOpens("programCou");
  await keyboard.press("Tab");
  await keyboard.type(";\n}");
  await expect(playground.editor.locator(".cm-line")).toHaveText([
    ...["struct Point", "{};", "#ifdef FAST", "#endif"],
    ...["void f() {", "do", "programCount;", "}"],
  ]);
});

test("a slow query holds up nothing, and its stale answer is dropped", async ({
  playground,
  page,
}) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    const held: (() => void)[] = [];
    Object.assign(window, { held });
    Worker.prototype.postMessage = function (this: Worker, ...message: unknown[]) {
      const send = () => Reflect.apply(post, this, message);
      const isQuery = String((message[0] as { request?: string }).request).includes('"signature"');
      if (isQuery) held.push(send);
      else send();
    };
  });
  const waiting = () => page.evaluate("held.length");
  await playground.open();
  await playground.write(`export void main() {\n    print("%", 1);\n}`);
  const editor = new Assisted(page.locator("#editor"));
  await editor.click("1);");
  await editor.keyboard.type("abs(");
  await expect.poll(waiting).toBe(1);
  await editor.keyboard.type("-4) + ");
  await expect(playground.output).toHaveText("5");

  // Of the queries that the keys have made since, only the last is sent.
  await page.evaluate("held.shift()()");
  await expect.poll(waiting).toBe(1);
  await expect(editor.signature).toBeHidden();
  await page.evaluate("held.shift()()");
  await expect(editor.signature.locator("code")).toHaveText("void print(format, ...)");
  expect(await waiting()).toBe(0);
});

for (const [language, entry, type] of [
  ["ispc", "export void main()", "varying float"],
  ["slang", "void f()", "float"],
] as const) {
  embedTest(`an embed of ${language} counts its hidden lines`, async ({ docs, page }) => {
    const hidden = "struct Pair { float first, second; };\n// From the set-up.\nstatic int secret;";
    const shown = `float half_of(float x) { return x / 2; }\n${entry} {\n    Pair pair;\n    half_of(secret);\n}`;
    await docs.open(element(`language="${language}" norun`, block(hidden, "hidden"), block(shown)));
    await docs.embed().press("Edit");
    await expect(docs.embed().editor).toBeFocused();
    const editor = new Assisted(docs.embed().element);

    await editor.click("secret");
    await editor.keyboard.press("F12");
    await expect(editor.hover).toContainText("From the set-up.");
    await editor.click("half_of");
    await editor.keyboard.press("F12");
    await expect(editor.activeLine).toHaveText(/^float half_of/);

    await editor.click("secret");
    await editor.keyboard.press("End");
    await editor.keyboard.type("\nhalf_of(pair.");
    await expect(editor.options).toHaveText([`first${type}`, `second${type}`]);
    await expect(editor.signature.locator("mark")).toHaveText(`${type} x`);
    await expectAccessible(page);
  });
}
