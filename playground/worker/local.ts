// Runs dist/worker in Cloudflare's own runtime, on loopback, for the tests and the benchmark.

import { join } from "node:path";
import type { TestHarness } from "wrangler";

/** Keeps wrangler from sending or fetching anything. */
export const offline = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};

/** The bindings and routes are those of the wrangler.jsonc in `checkout`. */
export async function createLocalWorker(checkout: string): Promise<TestHarness> {
  Object.assign(process.env, offline);
  const { createTestHarness } = await import("wrangler");
  return createTestHarness({ workers: [{ configPath: join(checkout, "wrangler.jsonc") }] });
}
