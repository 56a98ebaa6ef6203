// Installs the npm package in a new project, in both ways, and uses each of its parts.

import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { checkout, expectToWork, type Sandbox, test } from "./sandbox";

const tool = (name: string) => join(checkout, "node_modules/.bin", name);

/** The part of a user's program that is the same everywhere. It needs a `compile`. */
const useCompiler = `
  const files = { "sum.ispc": "export uniform int sum() { return reduce_add(programIndex); }" };
  const [good, bad] = await Promise.all([
    compile({ files, main: "sum.ispc", emit: ["wasm"], lanes: 4 }),
    compile({ files: { "bad.slang": "int f() { return absent; }" }, main: "bad.slang" }),
  ]);
  const { instance } = await WebAssembly.instantiate(good.outputs.wasm!);
  const leaks = ["Go", "fs", "lanewiseCompile"].filter((name) => name in globalThis);
  const sum = (instance.exports.sum as () => number)();
  const report = JSON.stringify([sum, bad.ok, bad.diagnostics[0]?.column, leaks]);`;
const report = "[6,false,18,[]]";

async function install(sandbox: Sandbox, source: string): Promise<void> {
  writeFileSync(sandbox.path("package.json"), `{ "type": "module" }`);
  await sandbox.run(["npm", "install", source]);
  expect(readdirSync(sandbox.path("node_modules")).filter((name) => name[0] !== ".")).toEqual([
    "lanewise",
  ]);
}

async function expectTypedAPIInNode(sandbox: Sandbox): Promise<void> {
  const program = `import { compile, type Request } from "lanewise";
    ${useCompiler}
    // @ts-expect-error
    const misspelled: Request = { files, main: "sum.ispc", emit: ["wsam"] };
    console.log(report);`;
  writeFileSync(sandbox.path("user.ts"), program);
  await sandbox.run([tool("tsc"), "--strict", "--module", "nodenext", "user.ts"]);
  expect(await sandbox.run(["node", "user.js"])).toBe(report);
}

async function expectBundledAPI(sandbox: Sandbox, page: Page, url: string): Promise<void> {
  const program = `import { createCompiler } from "lanewise";
    import address from "lanewise/compiler.wasm";
    const compile = createCompiler(address);
    ${useCompiler}
    document.body.textContent = report;`;
  writeFileSync(sandbox.path("app.ts"), program);
  const flags = ["--bundle", "--format=esm", "--loader:.wasm=file", "--outdir=www"];
  await sandbox.run([tool("esbuild"), "app.ts", ...flags]);
  writeFileSync(sandbox.path("www/app.html"), `<script type="module" src="app.js"></script>`);
  await page.goto(`${url}app.html`);
  await expect(page.locator("body")).toHaveText(report);
}

async function expectEmbed(sandbox: Sandbox, page: Page, url: string): Promise<void> {
  cpSync(sandbox.path("node_modules/lanewise/dist/site"), sandbox.path("www/vendor"), {
    recursive: true,
  });
  const article = `<script type="module" src="vendor/embed.js"></script>
    <lanewise-playground language="ispc" autorun>
      <pre><code>export void main() { print("answer %", 6 * 7); }</code></pre>
    </lanewise-playground>`;
  writeFileSync(sandbox.path("www/article.html"), article);
  await page.goto(`${url}article.html`);
  await expect(page.getByText("answer 42")).toBeVisible();
}

test.describe.configure({ timeout: 900_000 });

// One test checks that no service worker is registered.
test.use({ serviceWorkers: "allow" });

test("the package from npm pack has every part", async ({ sandbox, playground, page }) => {
  await sandbox.publish();
  const tarball = await sandbox.run(["npm", "pack", "--silent"], sandbox.path("repository"));
  await install(sandbox, sandbox.path("repository", tarball));
  await expectTypedAPIInNode(sandbox);
  const files = await sandbox.serveFiles();
  await expectBundledAPI(sandbox, page, files.url);
  await expectEmbed(sandbox, page, files.url);

  const command = sandbox.path("node_modules/.bin/lanewise-playground");
  await expect(sandbox.run([command, "--addr", "8080"])).rejects.toThrow("must be HOST:PORT");
  const { url } = await sandbox.start([command]);
  await expect(sandbox.run([command, "--addr", new URL(url).host])).rejects.toThrow("in use");
  expect((await fetch(`${url}..%2fnpm/node.js`)).status).toBe(404);
  await expectToWork(playground, url);
});

test("the package from a git URL builds itself", async ({ sandbox, playground, page }) => {
  await install(sandbox, `git+${await sandbox.publish()}`);
  await expectTypedAPIInNode(sandbox);
  const { url } = await sandbox.start([sandbox.path("node_modules/.bin/lanewise-playground")]);
  await expectToWork(playground, url);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});
