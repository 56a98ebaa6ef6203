// Runs the browser tests in the machine's own Chromium, against dist/lanewise as build.sh left it.

import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" });

export default defineConfig({
  outputDir: "../../test-results",
  forbidOnly: true,
  reporter: "list",
  workers: 1,
  // The report still names a test that needed its second try.
  retries: process.env.CI ? 1 : 0,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  webServer: {
    command: "../../dist/lanewise serve --addr 127.0.0.1:0 --data ../../dist/test-shares",
    // Playwright puts the named group in the environment of the tests.
    wait: { stdout: /(?<lanewise_url>http:\/\/\S+)/ },
  },
  use: {
    baseURL: process.env.LANEWISE_URL,
    viewport: { width: 1280, height: 800 },
    // Otherwise each test that takes over five seconds would also cache the whole site.
    serviceWorkers: "block",
    launchOptions: {
      executablePath: chromium.trim(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
