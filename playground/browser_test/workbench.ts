// Drives the Call and Benchmark tabs.

import { expect, type Locator, type Page } from "@playwright/test";
import { encode } from "fast-png";
import { expectAccessibleInBothThemes } from "./accessibility";
import { test as base, type Playground } from "./playground";

export const saxpy = `
export void saxpy(uniform int count, uniform float a, const uniform float x[], uniform float y[]) {
    foreach (i = 0 ... count) y[i] += a * x[i];
}`;

/** A PNG file of grey, RGB or RGBA pixels, rows from the top. */
export function png(width: number, pixels: number[][]): Buffer {
  const data = Uint8Array.from(pixels.flat());
  const channels = pixels[0]?.length;
  return Buffer.from(encode({ width, height: pixels.length / width, channels, data }));
}

/** The text of each cell, row by row. */
export function cellsOf(rows: Locator): Promise<string[][]> {
  return rows.evaluateAll((all) =>
    all.map((row) => [...row.children].map((cell) => cell.textContent)),
  );
}

export class Workbench {
  readonly page: Page;
  readonly tab: Locator;

  constructor(private readonly playground: Playground) {
    this.page = playground.page;
    this.tab = this.page.locator("#call");
  }

  async open(text: string, name = "program.ispc") {
    await this.playground.openFiles({ [name]: text });
    await this.page.getByRole("tab", { name: "Call" }).click();
  }

  field(label: string) {
    return this.tab.getByLabel(label, { exact: true });
  }

  async call(status: string | RegExp = /^Finished/) {
    await this.tab.getByRole("button", { name: /^(Call|Run once)$/ }).click();
    await expect(this.tab.getByRole("status")).toHaveText(status);
  }

  row(name: string) {
    return this.tab.locator(`.row[data-name="${name}"]`);
  }

  card(name: string) {
    return this.tab.locator(`details[data-name="${name}"]`);
  }

  get warnings() {
    return this.tab.locator(".warning:visible");
  }

  get failure() {
    return this.tab.locator(".workbench > .failure");
  }

  expectTable(name: string, rows: string[]) {
    const read = async () =>
      (await cellsOf(this.card(name).locator("tbody tr"))).map((row) => row.join(" "));
    return expect.poll(async () => (await read()).slice(0, rows.length)).toEqual(rows);
  }

  expectValues(values: Record<string, string>) {
    const read = async () => Object.fromEntries(await cellsOf(this.tab.locator(".values tr")));
    return expect.poll(read).toEqual(values);
  }

  pixels(name: string) {
    return this.card(name)
      .locator("canvas")
      .evaluate((canvas: HTMLCanvasElement) => [
        ...(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? []),
      ]);
  }

  async pick(row: string, name: string, content: string | Buffer) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.field(`File for ${row}`).click();
    await (await chooser).setFiles({ name, mimeType: "", buffer: Buffer.from(content) });
    await expect(this.row(row)).toContainText(name);
  }

  /** A number stands for a file of so many zeros. */
  async drop(target: Locator, name: string, content: string | Buffer | number) {
    const bytes = typeof content === "number" ? content : [...Buffer.from(content)];
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, bytes }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes as number[])], name));
        return transfer;
      },
      { name, bytes },
    );
    await target.dispatchEvent("drop", { dataTransfer });
  }

  expectAccessible() {
    return expectAccessibleInBothThemes(this.page, ".results");
  }
}

export const test = base.extend<{ workbench: Workbench }>({
  workbench: ({ playground }, use) => use(new Workbench(playground)),
});
