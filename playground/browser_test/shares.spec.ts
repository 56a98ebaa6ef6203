// One set of tests for both servers: "lanewise serve" over a directory, and the Worker over R2.

import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { offline } from "../worker/local";
import { Client, type Host, hosts, programOf } from "./hosts";
import { printing, test } from "./playground";
import { checkout } from "./sandbox";

const maxBytes = 512 * 1024;

async function expectRejection(answer: Promise<Response>, status: number, words: string) {
  const response = await answer;
  const got = { status: response.status, ...(await response.json()) };
  expect(got).toEqual({ status, error: expect.stringContaining(words) });
  expect(response.headers.get("Cache-Control")).toBe("no-store");
  return response;
}

const notShares: [body: BodyInit, words: string][] = [
  ["", "malformed"],
  ['{"files":{"a":"', "malformed"],
  ["[]", "one JSON object"],
  [`${JSON.stringify(programOf(""))} {}`, "one JSON object"],
  [new Uint8Array([0x22, 0xe9, 0x22]), "UTF-8"],
  ["[".repeat(100_000), "nests"],
  ['{"main":"a"}', "from 1 to 100 files"],
  ['{"files":{"a":1},"main":"a"}', "must be a string"],
  ['{"files":{"a":""},"main":"b"}', '"main"'],
  [JSON.stringify(programOf("", "../a.ispc")), "relative path"],
  [JSON.stringify({ ...programOf(""), version: 2 }), "version 1"],
];

for (const [name, start] of Object.entries(hosts)) {
  test.describe(name, () => {
    let host: Host;
    let client: Client;
    test.beforeAll(async () => {
      host = await start();
    });
    test.beforeEach(() => {
      client = new Client(host);
    });
    test.afterAll(() => host.close());

    test("keeps a share as it came, under an id from its content", async () => {
      const program = { ...programOf("é 🙂\r\n\t\0"), options: { lanes: 4 }, later: [1.5] };
      const id = await client.store(program);
      expect(await client.read(id)).toEqual({ ...program, version: 1 });
      expect(await host.keys()).toContain(`shares/${id}.json`);

      const respelled = { version: 1, ...Object.fromEntries(Object.entries(program).reverse()) };
      const again = await client.post(`\uFEFF${JSON.stringify(respelled, null, 2)}`);
      expect(await again.json()).toEqual({ id });
      expect(await client.store({ ...program, options: { lanes: 8 } })).not.toBe(id);
    });

    test("answers 500 for a corrupt share until the original is stored again", async () => {
      const program = programOf("original");
      const id = await client.store(program);
      const stored = await (await client.get(id)).text();
      for (const corrupt of ["", stored.slice(0, -5), stored.replace("original", "Original")]) {
        await host.plant(`shares/${id}.json`, corrupt);
        await expectRejection(client.get(id), 500, "corrupt");
        expect(await client.store(program)).toBe(id);
        expect(await client.read(id)).toMatchObject(program);
      }
    });

    test("never serves stored text as HTML", async () => {
      const id = await client.store(programOf("<html><b>bold</b></html>"));
      expect(Object.fromEntries((await client.get(id)).headers)).toMatchObject({
        "content-type": "application/json; charset=utf-8",
        "x-content-type-options": "nosniff",
        "content-security-policy": "default-src 'none'; sandbox",
        "access-control-allow-origin": "*",
        "cache-control": expect.stringContaining("immutable"),
      });
      expect(await (await fetch(`${host.url}s/${id}`)).text()).not.toContain("bold");
    });

    test("says why it refuses a request, and stores nothing", async () => {
      const before = await host.keys();
      for (const [body, words] of notShares) await expectRejection(client.post(body), 400, words);
      for (const id of ["a".repeat(16), "short", "..%2Fshares", "a/b"]) {
        await expectRejection(client.get(id), 404, "no share");
      }
      const elsewhere = { "Sec-Fetch-Site": "cross-site" };
      await expectRejection(client.post(JSON.stringify(programOf("")), elsewhere), 403, "origin");
      await expectRejection(fetch(`${host.url}api/shares`), 405, "POST");
      await expectRejection(fetch(`${host.url}api/shares/a`, { method: "DELETE" }), 405, "GET");
      expect(await host.keys()).toEqual(before);
    });

    test("takes 512 KiB and no more", async () => {
      const text = "<".repeat(maxBytes - JSON.stringify(programOf("")).length);
      const before = await host.keys();
      await expectRejection(client.post(JSON.stringify(programOf(`${text}<`))), 413, "512 KiB");
      await expectRejection(client.post(text.repeat(10)), 413, "512 KiB");
      expect(await host.keys()).toEqual(before);
      expect(await client.read(await client.store(programOf(text)))).toMatchObject(programOf(text));
    });

    test("slows one client down, and not the others", async () => {
      const body = JSON.stringify(programOf("often"));
      // A new minute may begin on the way, and allow 30 more.
      let allowed = 0;
      let answer = client.post(body);
      while ((await answer).ok && ++allowed <= 60) answer = client.post(body);
      expect(allowed).toBeGreaterThanOrEqual(30);
      const rejection = await expectRejection(answer, 429, "Try again in a minute");
      expect(rejection.headers.get("Retry-After")).toBe("60");
      const id = await new Client(host).store(programOf("seldom"));
      expect(await client.read(id)).toMatchObject(programOf("seldom"));
    });

    test("gives clients that store one program at once the same id", async () => {
      const racing = Array.from({ length: 20 }, () => new Client(host).store(programOf("race")));
      const ids = [...new Set(await Promise.all(racing))];
      expect(ids).toHaveLength(1);
      expect(await client.read(ids[0] ?? "")).toMatchObject(programOf("race"));
    });

    test("serves compressed, cacheable files under a strict policy", async () => {
      const script = await fetch(`${host.url}page.js`);
      expect(script.headers.get("Content-Encoding")).toMatch(/gzip|br/);
      const headers = { "If-None-Match": script.headers.get("ETag") ?? "" };
      expect((await fetch(script.url, { headers })).status).toBe(304);
      for (const path of ["", "s/anything"]) {
        const policy = (await fetch(host.url + path)).headers.get("Content-Security-Policy");
        expect(policy).toContain("default-src 'none';");
        expect(policy).toContain("script-src 'self' 'wasm-unsafe-eval';");
      }
      expect((await fetch(`${host.url}absent.js`)).status).toBe(404);
    });

    test("runs a share in the page, which can share it again", async ({ playground, page }) => {
      const id = await client.store(programOf(printing("from a share")));
      await page.addInitScript(() =>
        addEventListener("securitypolicyviolation", ({ violatedDirective }) => {
          throw new Error(`the page broke its own ${violatedDirective}`);
        }),
      );
      await playground.open(`${host.url}s/${id}`);
      await expect(playground.output).toHaveText("from a share");
      await expect(page).toHaveURL(`${host.url}s/${id}`);
      await playground.write(printing("changed"));
      await playground.button("Share").click();
      const link = page.getByRole("textbox", { name: "Link" });
      await expect(link).toHaveValue(new RegExp(`^${host.url}s/\\w{16}$`));
      const stored = await client.read((await link.inputValue()).slice(-16));
      expect(stored).toMatchObject(programOf(printing("changed")));
    });
  });
}

test("wrangler accepts the Worker", () => {
  const output = test.info().outputPath();
  const command = ["deploy", "--dry-run", "--outdir", output];
  const report = execFileSync(`${checkout}node_modules/.bin/wrangler`, command, {
    cwd: checkout,
    env: { ...process.env, ...offline, WRANGLER_LOG_PATH: output, FORCE_COLOR: "0" },
    encoding: "utf8",
  });
  expect(report).toContain("env.SHARES (lanewise-shares)");
  expect(report).toContain("env.SHARE_LIMIT");
  const gzippedKiB = Number(report.match(/gzip: ([\d.]+) KiB/)?.[1]);
  expect(gzippedKiB * 1024).toBeLessThan(3e6);
});
