// Drives the playground as a visitor does. A test fails if the page throws.

import { test as base, expect, type Page, type Worker } from "@playwright/test";

export const imageHeader =
  "export void image(uniform int width, uniform int height, uniform float time, uniform uint32 pixels[])";

/** A program that paints each pixel with an expression of `x`, `y` and `time`. */
export function painting(color: string): string {
  return `${imageHeader} { foreach (y = 0 ... height, x = 0 ... width) pixels[y * width + x] = ${color}; }`;
}

export function printing(text: string): string {
  return `export void main() { print("${text}"); }`;
}

export class Playground {
  private readonly compilerWorkers = new WeakSet<Worker>();

  constructor(readonly page: Page) {}

  /** Waits for a number of workers other than the compiler's. A busy worker never reports its name. */
  expectProgramWorkers(count: number) {
    const countWorkers = () => {
      const workers = this.page.workers().filter((worker) => !this.compilerWorkers.has(worker));
      for (const worker of workers) {
        const remember = (name: string) => name === "compiler" && this.compilerWorkers.add(worker);
        worker.evaluate(() => self.name).then(remember, () => {});
      }
      return workers.length;
    };
    return expect.poll(countWorkers).toBe(count);
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "Source code" });
  }

  get output() {
    return this.page.locator("#output .cm-content");
  }

  get fileTabs() {
    return this.page.getByRole("navigation", { name: "Files" }).getByRole("button");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** By default this opens an example that ends at once, and so leaves the processor free. */
  async open(address = "/?example=lanes") {
    await this.page.goto(address);
    await this.untilCompiled();
  }

  /** Opens the playground, and then some files as a new program. */
  async openFiles(files: Record<string, string | Buffer>) {
    const [[name, text] = [], ...others] = Object.entries(files);
    if (name && typeof text === "string" && others.length === 0) {
      await this.openAsDraft(name, text);
    } else {
      await this.open();
      await this.upload(files);
    }
    await expect(this.fileTabs).toHaveText(Object.keys(files));
    await this.untilCompiled();
  }

  /** This compiles no example first, and for Slang loads one build of the compiler and not two. */
  private async openAsDraft(name: string, text: string) {
    const draft = { version: 1, saved: new Date(), files: [{ name, text }], active: name };
    await this.page.goto("/favicon.svg");
    await this.page.evaluate((json) => {
      const id = crypto.randomUUID();
      localStorage.setItem(`lanewise.draft.${id}`, json);
      sessionStorage.setItem("lanewise.open", id);
    }, JSON.stringify(draft));
    await this.page.goto("/");
  }

  /** This looks at each frame, where `expect` soon looks only twice a second. */
  private async untilCompiled() {
    await this.page.waitForFunction(() =>
      /running|done|error/.test(`${document.documentElement.dataset.state}`),
    );
  }

  showTab(name: string) {
    return this.page.getByRole("tab", { name, exact: true }).click();
  }

  /** Opens the Code tab at a target. */
  async showCode(label: string) {
    await this.showTab("Code");
    await this.page.locator("#target").selectOption({ label });
  }

  get options() {
    return this.page.getByLabel("Options", { exact: true });
  }

  async setOptions(text: string) {
    await this.options.fill(text);
    await this.options.press("Enter");
  }

  /** Replaces the text of the open file, as a paste does. */
  async write(text: string) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  openMenu() {
    return this.page.getByRole("button", { name: /^Examples/ }).click();
  }

  /** Opens the Share menu, and returns its link. */
  async share(): Promise<string> {
    await this.button("Share").click();
    const link = this.page.getByRole("textbox", { name: "Link" });
    await expect(link).toBeFocused();
    return link.inputValue();
  }

  async choose(program: string | RegExp) {
    await this.openMenu();
    await this.page.locator("#programs .item").filter({ hasText: program }).click();
  }

  async upload(files: Record<string, string | Buffer>) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Open").click();
    const payloads = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    }));
    await (await chooser).setFiles(payloads);
  }

  expectState(state: string | RegExp) {
    return expect(this.page.locator("html")).toHaveAttribute("data-state", state);
  }

  /** Red, green, blue and alpha. */
  pixel(x: number, y: number) {
    return this.page
      .locator("canvas")
      .evaluate(
        (canvas: HTMLCanvasElement, at) => [
          ...(canvas.getContext("2d")?.getImageData(at.x, at.y, 1, 1).data ?? []),
        ],
        { x, y },
      );
  }

  expectPixel(x: number, y: number, color: number[]) {
    return expect.poll(() => this.pixel(x, y)).toEqual(color);
  }
}

export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(new Playground(page));
    expect(errors).toEqual([]);
  },
});
