// A smoke test in the machine's own Firefox. Playwright drives only its own build of that browser,
// so this speaks WebDriver BiDi.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";
import { painting } from "./playground";

interface Reply {
  id?: number;
  error?: string;
  result: { contexts?: { context: string }[]; result?: { value?: unknown } };
}

type Send = (method: string, params: object) => Promise<Reply["result"]>;

async function connect(address: string): Promise<Send> {
  const webSocket = new WebSocket(`${address}/session`);
  await once(webSocket, "open");
  const waiting: ((reply: Reply) => void)[] = [];
  webSocket.addEventListener("message", ({ data }) => {
    const reply: Reply = JSON.parse(String(data));
    waiting[reply.id ?? -1]?.(reply);
  });
  return async (method, params) => {
    const reply = await new Promise<Reply>((resolve) => {
      webSocket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params }));
    });
    if (reply.error) throw new Error(`${method}: ${JSON.stringify(reply)}`);
    return reply.result;
  };
}

class Tab {
  constructor(
    private readonly send: Send,
    private readonly context: string | undefined,
  ) {}

  open(url: string) {
    return this.send("browsingContext.navigate", { context: this.context, url, wait: "complete" });
  }

  async evaluate(expression: string) {
    const target = { context: this.context };
    const { result } = await this.send("script.evaluate", {
      expression,
      target,
      awaitPromise: true,
    });
    return result?.value;
  }

  expectText(selector: string) {
    const text = `document.querySelector(${JSON.stringify(selector)})?.textContent ?? ""`;
    return expect.poll(() => this.evaluate(text));
  }

  /** Replaces the text of the open file. */
  async write(text: string) {
    await this.evaluate(`document.querySelector("#editor .cm-content").focus()`);
    const keys = [process.platform === "darwin" ? "\uE03D" : "\uE009", "a"];
    const actions = ["keyDown", "keyUp"].flatMap((type) => keys.map((value) => ({ type, value })));
    await this.send("input.performActions", {
      context: this.context,
      actions: [{ type: "key", id: "keyboard", actions }],
    });
    await this.evaluate(`document.execCommand("insertText", false, ${JSON.stringify(text)})`);
  }
}

const test = base.extend<{ tab: Tab }>({
  tab: async ({ baseURL }, use, info) => {
    const profile = info.outputPath("profile");
    await mkdir(profile, { recursive: true });
    const flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"];
    const firefox = spawn(process.env.FIREFOX ?? "firefox-esr", flags);
    await once(firefox, "spawn");
    try {
      const address = await new Promise<string>((resolve, reject) => {
        createInterface(firefox.stderr).on("line", (line) => {
          for (const found of line.match(/ws:\/\/\S+/) ?? []) resolve(found);
        });
        firefox.on("exit", () => reject(new Error("Firefox did not start.")));
      });
      const send = await connect(address);
      await send("session.new", { capabilities: {} });
      const { contexts } = await send("browsingContext.getTree", {});
      const tab = new Tab(send, contexts?.[0]?.context);
      await tab.open(`${baseURL}?example=primes`);
      await use(tab);
    } finally {
      firefox.kill();
    }
  },
});

test("the playground works in Firefox", async ({ tab, baseURL }) => {
  await tab.expectText("#output .cm-content").toContain("550 primes below 4000");

  await tab.write("export void main() { /* é */ absent(); }");
  await tab.expectText(".cm-lintRange-error").toBe("absent");

  await tab.write(painting("0xff000000 | y << 8 | x"));
  const pixel = `document.querySelector("canvas").getContext("2d").getImageData(3, 5, 1, 1).data.join()`;
  await expect.poll(() => tab.evaluate(pixel)).toBe("3,5,0,255");

  await tab.open(`${baseURL}?example=payloads`);
  await tab.expectText("#output .cm-content").toMatch(/measured.*0\.25/s);
});
