// The heavy parts. Each is loaded when first needed, once for all the embeds on a page.

import { loadWorkerScript, once } from "../download";

/** The playground's address: the directory that embed.js came from. */
export const site = new URL(".", import.meta.url);

export const loadCompiler = once(async () => {
  const [runnerScript, bundle] = await Promise.all([
    loadWorkerScript(new URL("runner-worker.js", site)),
    loadRunner(),
  ]);
  const builds = new bundle.CompilerBuilds(site);
  const client = new bundle.CompilerClient(builds);
  return { builds, client, queries: new bundle.QueryClient(client), runnerScript, bundle };
});

function loadBundle<Exports>(name: string): () => Promise<Exports> {
  // A browser never fetches a module again from an address at which it failed.
  return once((attempt) => import(new URL(name + (attempt > 0 ? `?${attempt}` : ""), site).href));
}

export type RunnerBundle = typeof import("./runner");

const loadRunner = loadBundle<RunnerBundle>("embed-runner.js");
export const loadEditor = loadBundle<typeof import("./editor")>("embed-editor.js");
export const loadExplorer = loadBundle<typeof import("../explorer/embed")>("embed-explorer.js");
