// Serves a documentation page from an origin of its own, under the strictest policy that
// docs/embedding.md allows. A test fails if the page throws or breaks that policy.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export function block(code: string, attributes = ""): string {
  return `<pre ${attributes}><code>${code.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</code></pre>`;
}

export function element(attributes: string, ...blocks: string[]): string {
  return `<lanewise-playground ${attributes}>${blocks.join("\n")}</lanewise-playground>`;
}

export class Embed {
  constructor(readonly element: Locator) {}

  get code() {
    return this.element.locator(".preview code, .cm-content");
  }

  get editor() {
    return this.element.getByRole("textbox", { name: "Source code" });
  }

  get output() {
    return this.element.getByRole("log");
  }

  get messages() {
    return this.element.getByRole("status");
  }

  press(name: string) {
    return this.element.getByRole("button", { name, exact: true }).click();
  }

  async write(text: string) {
    await this.press("Edit");
    await this.editor.press("ControlOrMeta+a");
    // Chromium itself tries an inline style, which the policy logs, on text typed over colored text.
    await this.editor.press("Backspace");
    await this.element.page().keyboard.insertText(text);
  }

  expectState(state: string) {
    return expect(this.element).toHaveAttribute("data-state", state);
  }
}

class Docs {
  html = "";
  origin = "";
  /** The names of the site's files that the page has asked for, with repeats. */
  readonly downloads: string[] = [];

  constructor(
    private readonly page: Page,
    readonly site: string,
  ) {
    page.on("request", (request) => {
      if (request.url().startsWith(site)) this.downloads.push(request.url().slice(site.length));
    });
  }

  async open(body: string, scriptAttributes = "") {
    this.html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Docs</title>
      <script type="module" src="${this.site}embed.js" ${scriptAttributes}></script>
      <main><h1>Docs</h1>${body}</main>`;
    await this.page.goto(this.origin);
  }

  /** `html` is all that <main> contains, as hydration requires. */
  async openWithoutScript(html: string) {
    this.html = `<!doctype html><html lang="en"><meta charset="utf-8"><main>${html}</main>`;
    await this.page.goto(this.origin);
  }

  embedIn(selector: string) {
    return new Embed(this.page.locator(`${selector} lanewise-playground`));
  }

  embed(index = 0) {
    return new Embed(this.page.locator("lanewise-playground").nth(index));
  }
}

export const test = base.extend<{ docs: Docs }>({
  docs: async ({ page, baseURL }, use) => {
    const docs = new Docs(page, new URL("/", baseURL).href);
    const policy = `default-src 'none'; script-src ${docs.site} 'wasm-unsafe-eval';
      connect-src ${docs.site}; worker-src blob:; img-src data:; frame-src ${docs.site}`;
    const server = createServer((_, response) => {
      response.setHeader("Content-Type", "text/html");
      response.setHeader("Content-Security-Policy", policy.replace(/\s+/g, " "));
      response.end(docs.html);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    docs.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
    });
    await use(docs);
    server.close();
    server.closeAllConnections();
    expect(faults).toEqual([]);
  },
});
