// What only "lanewise serve" must do: keep shares through a crash, a crowd and a full disk, and stop.

import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { test as base, expect } from "@playwright/test";
import { Client, Install, programOf } from "./hosts";

const test = base.extend<{ install: Install }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  install: async ({}, use) => {
    const install = await Install.create();
    await use(install);
    await install.close();
  },
});

function crowd(install: Install, work: (client: Client, number: number) => Promise<void>) {
  return Promise.all(Array.from({ length: 50 }, (_, number) => work(new Client(install), number)));
}

test("50 clients at once store and read back 5,000 shares", async ({ install }) => {
  await install.serve();
  const lost: string[] = [];
  await crowd(install, async (client, number) => {
    const texts = new Map<string, string>();
    for (let i = 0; i < 100; i++) {
      const text = `// share ${i} of client ${number}`;
      texts.set(await client.store(programOf(text)), text);
    }
    for (const [id, text] of texts) {
      if ((await client.read(id)).files?.["main.ispc"] !== text) lost.push(text);
    }
  });
  expect(lost).toEqual([]);
  expect(await install.keys()).toHaveLength(5000);
});

test("kill -9 amid writes loses no id, and leaves no half of a share", async ({ install }) => {
  await install.serve();
  const texts = new Map<string, string>();
  await crowd(install, async (client, number) => {
    for (let i = 0; i < 20; i++) {
      const text = `${number} ${i} `.repeat(2000);
      const id = await client.store(programOf(text)).catch(() => undefined);
      if (!id) return;
      if (texts.set(id, text).size === 100) await install.kill("SIGKILL");
    }
  });
  expect(texts.size).toBeGreaterThanOrEqual(100);
  const client = new Client(await install.serve());
  for (const [id, text] of texts) expect(await client.read(id)).toMatchObject(programOf(text));
  for (const key of await install.keys()) {
    if (key.startsWith("shares/")) expect(JSON.parse(await install.read(key)).version).toBe(1);
  }
});

test("a write that finds no room leaves nothing behind", async ({ install }) => {
  // A limit on the size of files stops a write half-way, as a full disk does.
  const client = new Client(await install.serve("--data data", "ulimit -f 8"));
  const response = await client.post(JSON.stringify(programOf("x".repeat(100_000))));
  expect(response.status).toBe(507);
  expect((await response.json()).error).toContain("disk is full");
  expect(await install.keys()).toEqual([]);
  expect(await client.read(await client.store(programOf("fits")))).toMatchObject(programOf("fits"));
});

test("a share on its way is stored before the server stops", async ({ install }) => {
  await install.serve(""); // in the default directory
  const headers = { Expect: "100-continue" };
  const upload = request(`${install.url}api/shares`, { method: "POST", headers });
  await once(upload, "continue");
  const stopped = install.kill("SIGTERM");
  await expect(() => expect(fetch(install.url)).rejects.toThrow()).toPass({ intervals: [10] });
  const [response] = await once(upload.end(JSON.stringify(programOf("late"))), "response");
  const { id } = (await json(response)) as { id: string };
  expect(await stopped).toBe(0);
  expect(await new Client(await install.serve("")).read(id)).toMatchObject(programOf("late"));
});

test("only a directory that was asked for must be usable", async ({ install }) => {
  await expect(install.serve("--data lanewise")).rejects.toThrow("status 2");
  await install.serve("", "unset HOME");
  expect((await fetch(install.url)).status).toBe(200);
});

test("--share-limit counts by address, whatever a client claims", async ({ install }) => {
  await install.serve("--data data --share-limit 1");
  await new Client(install).store(programOf("first"));
  await expect(new Client(install).store(programOf("second"))).rejects.toThrow("429");
});
