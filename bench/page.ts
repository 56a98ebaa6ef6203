// Reports what the playground downloads, and how long it takes from an edit to the new result. It
// runs from the root of a built checkout: see README.md.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { buildNames } from "../playground/web/compiler/builds";

const warmUps = 15;
const edits = 31;

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;

/** Returns the paths that a first visit fetches. */
async function visit(page: Page, site: string): Promise<Set<string>> {
  const fetched = new Set<string>();
  page.on("request", (request) => {
    const { protocol, pathname } = new URL(request.url());
    if (protocol === "http:") fetched.add(pathname === "/" ? "/index.html" : pathname);
  });
  await page.goto(site);
  await page.waitForSelector("html[data-state=running]");
  return new Set(fetched);
}

function reportDownload(fetched: Set<string>): void {
  const getSize = (path: string) => gzipSync(readFileSync(`dist/site${path}`)).length;
  const total = [...fetched].reduce((sum, path) => sum + getSize(path), 0);
  console.log(`\nThe first visit: ${megabytes(total)} gzip, in ${fetched.size} files.`);
  for (const name of buildNames) console.log(`${name}: ${megabytes(getSize(`/${name}`))} gzip.`);
}

/** Types a digit at the end of the program, and times the page until it has printed the number. */
async function timeEdit(page: Page, digit: number): Promise<number> {
  const timer = await page.evaluateHandle((expected) => {
    const output = document.querySelector("#output") as HTMLElement;
    let start = 0;
    addEventListener("keydown", (event) => (start = event.timeStamp), {
      once: true,
      capture: true,
    });
    const elapsed = new Promise<number>((resolve) => {
      const observer = new MutationObserver(() => {
        if (!output.textContent?.includes(`edit ${expected}`)) return;
        observer.disconnect();
        resolve(performance.now() - start);
      });
      observer.observe(output, { subtree: true, childList: true, characterData: true });
    });
    return { elapsed };
  }, digit);
  await page.keyboard.press(String(digit));
  return timer.evaluate(({ elapsed }) => elapsed);
}

async function reportEdits(page: Page, name: string): Promise<void> {
  const text = execFileSync("go", ["run", "./bench", "-program", name], { encoding: "utf8" });
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.locator("#output").getByText("edit 0").waitFor();
  await page.getByRole("textbox", { name: "Source code" }).press("ControlOrMeta+End");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("End");
  const times = [];
  for (let n = 1; n <= warmUps + edits; n++) {
    await page.keyboard.press("Shift+ArrowLeft");
    await page.waitForTimeout(400);
    times.push(await timeEdit(page, n % 10));
  }
  const sorted = times.slice(warmUps).sort((a, b) => a - b);
  const cells = [0, edits >> 1, edits - 1].map((at) => sorted[at]?.toFixed(0));
  console.log(`| ${name}, ${text.split("\n").length - 1} lines | ${cells.join(" | ")} |`);
}

const server = spawn("dist/lanewise", [
  "serve",
  "--addr",
  "127.0.0.1:0",
  "--data",
  "dist/bench-shares",
]);
const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], {
  encoding: "utf8",
});
const browser = await chromium.launch({ executablePath: executablePath.trim() });
try {
  const [announcement] = await once(server.stdout, "data");
  // The service worker fetches the rest of the site afterwards, for use offline.
  const page = await browser.newPage({ serviceWorkers: "block" });
  const fetched = await visit(page, String(announcement).match(/http:\S+/)?.[0] ?? "");
  console.log(
    "| milliseconds from a key to the new output | least | median | most |\n| --- | ---: | ---: | ---: |",
  );
  for (const name of ["main.ispc", "main.slang"]) await reportEdits(page, name);
  reportDownload(fetched);
} finally {
  await browser.close();
  server.kill();
}
