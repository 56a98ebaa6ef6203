// Making links in the page, and opening them.

import { once } from "node:events";
import { createServer, type RequestListener, request } from "node:http";
import type { AddressInfo } from "node:net";
import { deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { decodeFragment, encodeFragment } from "../web/links";
import { listOtherOrigins } from "../web/links/origins";
import { expectFlawless } from "./accessibility";
import { Client, programOf } from "./hosts";
import { test as base, printing } from "./playground";

/** `listen` starts a server on another origin, and gives that origin. */
const test = base.extend<{ listen: (listener: RequestListener) => Promise<string> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  listen: async ({}, use) => {
    const server = createServer();
    await use(async (listener) => {
      await once(server.on("request", listener).listen(0, "127.0.0.1"), "listening");
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    });
    server.close().closeAllConnections();
  },
});

const packed = (text: string) => deflateSync(text).toString("base64url");
const fragmentOf = (program: object) => `#program=${packed(JSON.stringify(program))}`;

test("a fragment holds any text, up to a limit", async () => {
  const program = { version: 1, ...programOf("é 🙂 #&=\r\n".repeat(9999)), view: { panel: "ir" } };
  expect(await decodeFragment(await encodeFragment(program))).toEqual(program);
  expect(await decodeFragment("#heading")).toBeUndefined();
  const large = { version: 1, ...programOf(" ".repeat(600_000)) };
  await expect(encodeFragment(large)).rejects.toThrow("at most 512 KiB");
  for (const [fragment, words] of [
    [fragmentOf(large), "over 512 KiB"],
    [fragmentOf(program).slice(0, -9), "cut short"],
    ["#program=%", "damaged"],
    [fragmentOf({ ...program, version: 2 }), "newer version"],
    [fragmentOf({ files: {}, main: "toString" }), "not hold a program"],
  ] as const) {
    await expect(decodeFragment(fragment)).rejects.toThrow(words);
  }
});

test("another origin is found however it is spelled", () => {
  const found = (url: string) => listOtherOrigins([{}, { url }], "https://site.test/play/");
  for (const url of ["//b.test/a", "\\\\b.test", " HTTPS://site.test@b.test", "/\t/b.test"]) {
    expect(found(url)).toEqual(["https://b.test"]);
  }
  for (const url of ["a.png", "/a.png", "https://site.test:443/", "data:,text", "http://"]) {
    expect(found(url)).toEqual([]);
  }
});

test("a link brings files, options and view, and spares the draft", async ({
  playground,
  page,
}) => {
  await playground.openFiles({
    "z.isph": "#define Z programCount",
    "main.ispc": '#include "z.isph"\nexport void main() { print("% lanes", Z); }',
  });
  await page.getByLabel("Lanes", { exact: true }).selectOption("4");
  await playground.fileTabs.filter({ hasText: "z.isph" }).click();
  await playground.showCode("WAT");
  const link = await playground.share();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await playground.button("Copy").click();
  await expect(playground.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await expectFlawless(page, "#sharing");
  await page.keyboard.press("Escape");
  await page.getByLabel("Lanes", { exact: true }).selectOption("16");
  await playground.write("// my own");

  await playground.open(link);
  await expect(playground.fileTabs).toHaveText(["z.isph", "main.ispc"]);
  await expect(playground.editor).toHaveText("#define Z programCount");
  await expect(page.getByRole("tabpanel")).toHaveId("wat");
  await playground.showTab("Output");
  await expect(playground.output).toHaveText("4 lanes");
  await playground.write("#define Z 99");
  await expect(playground.output).toHaveText("99 lanes");
  await expect(page).toHaveURL("/");

  await playground.open("/s/aaaaaaaaaaaaaaaa");
  await expect(page.locator("#notice")).toContainText("There is no share with that id.");
  await expect(playground.editor).toHaveText("#define Z 99");
  await expect(page.getByLabel("Lanes", { exact: true })).toHaveValue("4");
  await playground.openMenu();
  await page.locator("#drafts .item").last().click();
  await expect(page.getByLabel("Lanes", { exact: true })).toHaveValue("16");
  await expect(playground.editor).toHaveText("// my own");
});

test("with no server, the program goes in the fragment", async ({ playground, page }) => {
  await page.route("**/api/shares", (route) => route.fulfill({ status: 405, body: "files only" }));
  await playground.open();
  await playground.write(printing("packed"));
  const link = await playground.share();
  expect(link).toContain("/#program=");
  await page.keyboard.press("Escape");
  await playground.write(printing("mine"));

  await page.goto(link); // only the fragment changes, so the page stays
  await expect(playground.output).toHaveText("packed");
  await expect(page.locator("#notice")).toContainText("is kept");
  await page.reload();
  await expect(playground.output).toHaveText("packed");

  await page.goto(`/#program=${packed(" ".repeat(50_000_000))}`);
  await expect(page.locator("#notice")).toContainText("It unpacks to over 512 KiB.");
  await expect(playground.output).toHaveText("packed");

  const odd = {
    ...programOf(printing("odd"), "<b>.ispc"),
    options: { lanes: 3 },
    view: { tabs: 1 },
  };
  const lanes = page.getByLabel("Lanes", { exact: true });
  await lanes.focus();
  for (const key of ["ArrowUp", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await expect(lanes).toHaveValue("16");
  await page.goto(`/${fragmentOf(odd)}`);
  await expect(playground.output).toHaveText("odd");
  await expect(playground.fileTabs).toHaveText(["<b>.ispc"]);
  await expect(lanes).toHaveValue("8");
});

test("a Slang link opens, and asks before it loads", async ({ playground, page, listen }) => {
  let loads = 0;
  const origin = await listen((_, response) => {
    loads++;
    response.setHeader("Access-Control-Allow-Origin", "*").end(new Uint8Array([42, 0, 0, 0]));
  });
  const source = `import playground;
    [playground::DATA("${origin}/numbers")] RWStructuredBuffer<int> numbers;
    [shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
    void show() { printf("got %d", numbers[0]); }`;
  await playground.open(`/?target=DXIL&code=${packed(`import printing;\n${source}`)}`);
  await expect(page.locator("#notice")).toContainText(
    "DXIL, a target that this playground does not",
  );
  await expect(page.locator("#consent")).toContainText(origin);

  // Neither a benchmark, an edit nor a reload counts as an answer.
  await playground.button("Benchmark").click();
  await expect(page.locator("#benchmark").getByRole("alert")).toContainText(origin);
  await playground.showTab("Output");
  await playground.editor.press("Enter");
  await expect(page).toHaveURL("/");
  await page.reload();
  await expect(page.locator("#consent")).toBeVisible();
  expect(loads).toBe(0);
  await playground.button("Load and run").click();
  await expect(playground.output).toHaveText("got 42");
  await expect(page.locator("#consent")).toBeHidden();
});

test("a share works in an iframe, under a path prefix", async ({ page, baseURL, listen }) => {
  const server = baseURL ?? "";
  const id = await new Client({ url: server }).store(programOf(printing("framed")));
  const proxy = await listen((incoming, response) => {
    const { url = "", method, headers } = incoming;
    if (url.startsWith("/tools/play/")) {
      const onward = request(url.replace("/tools/play/", server), { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
      );
      incoming.pipe(onward);
    } else {
      response.setHeader("Content-Type", "text/html");
      response.end(`<iframe width=1000 height=600 src="${proxy}/tools/play/s/${id}"></iframe>`);
    }
  });
  await page.goto(proxy.replace("127.0.0.1", "localhost"));
  const frame = page.frameLocator("iframe");
  await expect(frame.locator("#output .cm-content")).toHaveText("framed");
  await frame.getByRole("button", { name: "Share", exact: true }).click();
  const link = frame.getByRole("textbox", { name: "Link" });
  await expect(link).toHaveValue(new RegExp(`^${proxy}/tools/play/s/\\w{16}$`));
});
