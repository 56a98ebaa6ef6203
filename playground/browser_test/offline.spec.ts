// Serves dist/site from a plain file server under a prefix, and then takes the server away.

import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { buildSync } from "esbuild";
import { readDirectory } from "../npm/directory";
import { Embed } from "./embedding";
import { hosts } from "./hosts";
import { checkout, expectToWork, type Sandbox, test } from "./sandbox";

test.use({ serviceWorkers: "allow" });

const prefix = "tools/lanewise/";

async function host(sandbox: Sandbox) {
  cpSync(join(checkout, "dist/site"), sandbox.path("www", prefix), { recursive: true });
  const server = await sandbox.serveFiles();
  return { server, url: server.url + prefix };
}

/** Makes the hosted site a new release, whose page has a title of its own. */
async function release(sandbox: Sandbox, title: string): Promise<void> {
  const site = sandbox.path("www", prefix);
  appendFileSync(join(site, "page.js"), `;document.title = "${title}";`);
  const bundle = (name: string, outfile: string, options: object) => {
    const entryPoints = [join(checkout, "playground/web/offline", name)];
    buildSync({ entryPoints, outfile, bundle: true, ...options });
  };
  bundle("release.ts", sandbox.path("release.cjs"), { platform: "node" });
  const RELEASE = await sandbox.run(["node", "release.cjs", site]);
  bundle("worker.ts", join(site, "service-worker.js"), { define: { RELEASE } });
}

function untilKept(page: Page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

/** Has the browser look for a new worker now, as it does by itself soon after each visit. */
function update(page: Page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker && !/activated|redundant/.test(worker.state)) {
      await new Promise((changed) => worker.addEventListener("statechange", changed));
    }
  });
}

const cacheNames = (page: Page) => page.evaluate(() => caches.keys());

test("after one visit the site works offline", async ({ sandbox, playground, page }) => {
  const { server, url } = await host(sandbox);
  await playground.open(`${url}?example=lanes`);
  await untilKept(page);
  const isParserCached = () => page.evaluate(async () => Boolean(await caches.match("flags.wasm")));
  expect(await isParserCached()).toBe(false);
  await playground.setOptions("-O0");
  await expect.poll(isParserCached).toBe(true);

  server.state = "down";
  await expectToWork(playground, url);
  const files = readDirectory(sandbox.path("www", prefix));
  files.delete("service-worker.js");
  files.delete("debugger.wasm");
  for (const name of ["compiler-ispc.wasm", "compiler-cpu.wasm"]) {
    files.set(name, readFileSync(sandbox.path("www", prefix, "compiler.wasm")));
  }
  for (const [name, content] of files) {
    const size = page.evaluate(async (name) => (await (await fetch(name)).blob()).size, name);
    expect(await size, name).toBe(content.length);
  }

  server.state = "silent";
  await playground.open(`${url}index.html`);
  await expect(playground.output).toHaveText("typed here");
});

test("the tour works offline after Cloudflare has redirected it", async ({ playground, page }) => {
  const worker = await hosts["the Worker"]?.();
  const url = worker?.url ?? "";
  try {
    await playground.open(`${url}?example=lanes`);
    await untilKept(page);
    await page.goto(`${url}tour.html`);
    await expect(page).toHaveURL(`${url}tour`);
  } finally {
    await worker?.close();
  }
  for (const path of ["tour", "tour.html"]) {
    await page.goto(url + path);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("A tour of the compiler");
  }
  await new Embed(page.locator("lanewise-playground").first()).expectState("done");
});

test("a new release replaces the old, once it is whole", async ({ sandbox, playground, page }) => {
  const { server, url } = await host(sandbox);
  await playground.open(`${url}?example=lanes`);
  await untilKept(page);
  const [oldRelease] = await cacheNames(page);
  await page.evaluate(() => caches.open("a neighbour's").then(() => {}));

  await release(sandbox, "Second release");
  const script = sandbox.path("www", prefix, "page.js");
  const whole = readFileSync(script);
  writeFileSync(script, whole.subarray(0, 1000));
  await update(page);
  server.state = "down";
  await playground.open(`${url}?example=lanes`);
  await expect(page).toHaveTitle(/Lanewise/);

  writeFileSync(script, whole);
  server.state = "up";
  await playground.open(`${url}?example=lanes`);
  await expect(page).toHaveTitle("Second release");
  await expect.poll(() => cacheNames(page)).not.toContain(oldRelease);
  expect(await cacheNames(page)).toContain("a neighbour's");

  server.state = "down";
  await expectToWork(playground, url);
  await expect(page).toHaveTitle("Second release");
});
