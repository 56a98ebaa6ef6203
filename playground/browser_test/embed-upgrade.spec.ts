// `data-upgrade` and <lanewise-playground> on pages whose DOM a framework or a script owns.

import { fileURLToPath } from "node:url";
import { expect, type Page } from "@playwright/test";
import { buildSync } from "esbuild";
import { block, test } from "./embedding";
import { site as reactSite } from "./frameworks/react";
import { createProgram } from "./frameworks/site";
import { site as vueSite } from "./frameworks/vue";

const sites = { react: reactSite, vue: vueSite };

/** Bundles the framework's development build, which logs every hydration mismatch. */
async function hydrateSite(page: Page, name: string): Promise<void> {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL(`frameworks/${name}.ts`, import.meta.url))],
    bundle: true,
    write: false,
    globalName: "bundle",
    define: {
      __VUE_OPTIONS_API__: "true",
      __VUE_PROD_DEVTOOLS__: "false",
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "true",
    },
  });
  await page.evaluate(
    `${outputFiles[0]?.text}; bundle.site.hydrate(document.querySelector("main"))`,
  );
}

function loadUpgradeScript(page: Page, src: string): Promise<void> {
  return page.evaluate(async (src) => {
    const script = Object.assign(document.createElement("script"), { type: "module", src });
    script.dataset.upgrade = "";
    await new Promise((resolve) => {
      document.head.appendChild(script).onload = resolve;
    });
  }, src);
}

/** Checks the code of the visible embeds, from the top of the page to its bottom. */
function expectPrograms(page: Page, names: string[]): Promise<void> {
  const listings = page.locator(":is(.preview code, .cm-content):visible");
  const getPrograms = () =>
    listings.evaluateAll((elements) =>
      elements
        .toSorted((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((element) => element.textContent),
    );
  return expect.poll(getPrograms, { intervals: [100] }).toEqual(names.map(createProgram));
}

function clickButton(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

const firstPage = ["bare", "in a list", "last", "wrapped", "element"].map(
  (name) => `first ${name}`,
);

for (const [name, site] of Object.entries(sites)) {
  for (const order of ["before", "after"]) {
    test(`${name} hydrates ${order} embed.js loads, and navigates`, async ({ docs, page }) => {
      const warnings: string[] = [];
      page.on("console", (message) => {
        if (["warning", "error"].includes(message.type())) warnings.push(message.text());
      });
      await docs.openWithoutScript(await site.renderHTML());
      const serverBlock = await page.locator("pre").first().elementHandle();
      if (order === "before") await hydrateSite(page, name);
      await loadUpgradeScript(page, `${docs.site}embed.js`);
      await expectPrograms(page, firstPage);
      if (order === "after") await hydrateSite(page, name);
      expect(await serverBlock?.evaluate((pre) => pre.isConnected)).toBe(true);
      await expectPrograms(page, firstPage);
      const visibleBlocks = page.locator("pre:visible:not(.preview, .output)");
      await expect(visibleBlocks).toHaveText([]);

      await clickButton(page, "second");
      await expectPrograms(page, ["second bare", "second wrapped", "second element"]);
      await expect(visibleBlocks).toHaveText(["plain();"]);
      await clickButton(page, "third");
      await expectPrograms(page, []);
      await expect(visibleBlocks).toHaveText(["wrapped();"]);
      await clickButton(page, "first");
      await expectPrograms(page, firstPage);
      expect(warnings).toEqual([]);
    });
  }
}

test("a code group switches tabs, and each tab keeps its edits", async ({ docs, page }) => {
  await docs.openWithoutScript(await vueSite.renderHTML());
  await loadUpgradeScript(page, `${docs.site}embed.js`);
  await hydrateSite(page, "vue");
  const firstTab = docs.embedIn(".blocks > :first-child");
  await firstTab.write(createProgram("edited"));
  await clickButton(page, "Tab 1");
  await expectPrograms(page, firstPage.with(3, "second tab"));
  await clickButton(page, "Tab 0");
  await expectPrograms(page, firstPage.with(3, "edited"));
  await expect(firstTab.output).toHaveText("edited");
});

test("an embed follows its block, which is itself left unchanged", async ({ docs, page }) => {
  const createBlock = (id: string) => block(createProgram(id), `id="${id}" class="language-ispc"`);
  const html = `${createBlock("a")}${createBlock("b")}<div contenteditable="">${createBlock("c")}</div>`;
  await docs.openWithoutScript(
    `${html}<div data-language="ispc"><p>Prose</p>${createBlock("d")}</div>`,
  );
  const getMarkup = () =>
    page.locator("pre[id]").evaluateAll((blocks) => blocks.map((pre) => pre.outerHTML));
  const expectedMarkup = await getMarkup();
  await loadUpgradeScript(page, `${docs.site}embed.js`);
  await loadUpgradeScript(page, `${docs.site}embed.js?again`);
  await expectPrograms(page, ["a", "b", "d"]);
  expect(await getMarkup()).toEqual(expectedMarkup);
  await expect(page.getByText("Prose")).toBeVisible();

  await page.locator("#b").evaluate((pre) => pre.parentNode?.prepend(pre));
  await expectPrograms(page, ["b", "a", "d"]);
  await page.locator("#a").evaluate((pre) => pre.style.setProperty("display", "none"));
  await expectPrograms(page, ["b", "d"]);
  await page.locator("#a").evaluate((pre) => pre.removeAttribute("style"));
  await expectPrograms(page, ["b", "a", "d"]);
  await page.locator("main").evaluate((main) => main.replaceWith(main.cloneNode(true)));
  await expectPrograms(page, ["b", "a", "d"]);
  await expect(page.locator("lanewise-playground")).toHaveCount(3);
});

test("removing a block terminates its running program", async ({ docs, page }) => {
  const endless = block("export void main() { while (true) {} }");
  await docs.open(`<div class="language-ispc">${endless}</div>`, 'data-upgrade="autorun"');
  await docs.embed().expectState("running");
  await expect.poll(() => page.workers().length).toBe(2);
  await page.locator("main").evaluate((main) => main.replaceChildren());
  await expect.poll(() => page.workers().length).toBe(1); // the compiler's
});
