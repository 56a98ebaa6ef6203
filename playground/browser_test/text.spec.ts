// Users' text: it is underlined in the right column, and never taken for markup.

import { expect } from "@playwright/test";
import { printing, test } from "./playground";

test("an underline is under its word, whatever comes before it", async ({ playground, page }) => {
  await playground.open();
  const comments = [Buffer.from("é 漢字 😀 e\u0301"), Buffer.from("\xe9\xe8\xff", "latin1")];
  for (const [n, comment] of comments.entries()) {
    for (const extension of ["ispc", "slang"]) {
      const word = `absent_${extension}${n}`;
      const parts = ["\ufeff// first\r\n\tint f() {\t/* ", comment, ` */ return ${word}; }`];
      const text = Buffer.concat(parts.map((part) => Buffer.from(part)));
      await playground.upload({ [`été${n}.${extension}`]: text });
      await expect(page.locator(".cm-lintRange-error")).toHaveText(word);
      await expect(page.locator("#problems")).toContainText(`été${n}.${extension}:2:`);
    }
  }
});

test("files of other kinds are told why they fail", async ({ playground, page }) => {
  await playground.open();
  await playground.upload({ "wide.ispc": Buffer.from("int a;", "utf16le") });
  await expect(page.locator("#notice")).toContainText("wide.ispc is not text in UTF-8");
  await playground.upload({ "old.ispc": Buffer.from("int a;\n// caf\xe9", "latin1") });
  await expect(page.locator("#notice")).toContainText("shown as \ufffd at old.ispc:2.");
  await playground.write("export void main() {\u00a0print(“hi”); }");
  await expect(page.locator("#problems")).toContainText(/no-break space.*curly quote/s);
});

test("UTF-16 with a byte-order mark gives the same program as UTF-8", async ({
  playground,
  page,
}) => {
  await playground.open();
  const encode = (text: string) => Buffer.from(`\ufeff${printing(text)}\r\n`, "utf16le");
  await playground.upload({ "little.ispc": encode("é 漢 😀") });
  await expect(playground.output).toHaveText("é 漢 😀");
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "big.ispc"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [...encode("größe").swap16()],
  );
  await expect(playground.output).toHaveText("größe");
  expect(await playground.editor.locator(".cm-line").allTextContents()).toEqual([
    printing("größe"),
    "",
  ]);
});

test("a file's extension implies its language", async ({ playground, page }) => {
  await playground.open();
  for (const extension of ["hlsli", "fx", "fxh", "slangh", "compute", "isph"]) {
    const isSlang = extension !== "isph";
    const text = isSlang ? "float4 f() { return absent; }" : "uniform int a = absent;";
    await playground.choose(isSlang ? "Masks" : "Empty arrays");
    await playground.upload({ [`a.${extension}`]: text });
    await expect(playground.fileTabs).toHaveText([`a.${extension}`]);
    await expect(page.locator("#problems button")).toHaveText([/absent/]);
    await expect(playground.editor).toHaveAttribute("data-language", isSlang ? "slang" : "ispc");
  }
});

test("an include may have backslashes and accents", async ({ playground }) => {
  await playground.open();
  await playground.upload({
    "main.ispc": '#include ".\\número.isph"\r\nexport void main() { print("数 %", N); }',
    "número.isph": "#define N \\\r\n\t7",
  });
  await expect(playground.output).toHaveText("数 7");
});

const markup = "<blink>&amp;";

const programs = {
  ispc: `#warning ${markup}
    struct Pair { int a; int b; }; // ${markup}
    export void main() { Pair p = { 1, 2 }; print("${markup}%", p.a); }`,
  slang: `#warning ${markup}
    struct Box<T> { T a; } struct blink { int b; } // ${markup}
    //TEST_INPUT: ubuffer(data=[0 0], stride=4):out, name=boxes
    RWStructuredBuffer<Box<blink>> boxes;
    [shader("compute")] [numthreads(1, 1, 1)]
    void computeMain() { Box<blink> p = boxes[0]; printf("${markup}%d", p.a.b); }`,
};

for (const [extension, program] of Object.entries(programs)) {
  test(`markup in a .${extension} file stays text in every tab`, async ({ playground, page }) => {
    const name = `${markup}.${extension}`;
    await playground.open();
    await playground.upload({ [name]: program });
    await expect(playground.fileTabs).toHaveText([name]);
    await expect(playground.output).toContainText(markup);
    await expect(page.locator("#problems")).toContainText(`${name}:1:`);

    await playground.showTab("Passes");
    await expect(page.locator("#passes .pass").first()).toBeVisible();
    await playground.showTab("Types");
    await expect(page.locator("#types")).toContainText(/Pair|Box<blink>/);
    await playground.showTab("Debug");
    await playground.button("Debug from the start").click();
    await expect(page.locator("#debug-status")).toContainText("line");
    await playground.button("Continue").click();
    await expect(page.locator("#debug-output")).toContainText(markup);
    await playground.showTab("Call");
    const call = page.locator("#call");
    await call.getByRole("button", { name: /^(Call|Run once)$/ }).click();
    await expect(call).toContainText(markup);
    await expect(page.locator("blink")).toHaveCount(0);
  });
}
