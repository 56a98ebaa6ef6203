// The playground's entry point: loads the Go user interface and the compiler, and joins them.

import "wasm_exec";
import { CompilerBuilds } from "../compiler/builds";
import { CompilerClient } from "../compiler/client";
import { loadModule, loadWorkerScript } from "../download";
import { hasWebGPU } from "../runner/engine";
import { ignoreRepeatedClicks } from "./clicks";
import { createCommands } from "./commands";
import type { Emit } from "./events";
import { followLinks, readLink } from "./links";
import { withoutEval } from "./renderer";
import { listenForShortcuts } from "./shortcuts";
import { currentVisit, storedKeys } from "./storage";
import { restoreTheme } from "./theme";
import { createViews, elementById } from "./views";

/** The size of each module, set by build.sh, since a compressed response does not state it. */
declare const MODULE_BYTES: Record<string, number>;

/** What playground/page/main.go finds in `globalThis.lanewiseBridge`. Data crosses as JSON. */
interface Bridge {
  visit: string;
  call(command: string, values: string): string;
  attach(view: string, host: HTMLElement): void;
  setState(state: string): void;
  listen(listener: (event: string) => void): void;
}

let goListener: ((event: string) => void) | undefined;

// Go holds a lock while it calls a command, so events wait until that call has returned.
const emit: Emit = (event) => queueMicrotask(() => goListener?.(JSON.stringify(event)));

function setState(state: string): void {
  document.documentElement.dataset.state = state;
}

const site = new URL(".", import.meta.url);
const progress = elementById("progress") as HTMLProgressElement;
const downloadedBytes = { expected: 0, received: 0 };
let compilerDownloadCount = 0;

function loadWithProgress(url: URL): Promise<WebAssembly.Module> {
  if (downloadedBytes.received >= downloadedBytes.expected) {
    downloadedBytes.expected = downloadedBytes.received = 0;
  }
  downloadedBytes.expected += MODULE_BYTES[url.pathname.slice(site.pathname.length)] ?? 0;
  return loadModule(url, (byteCount) => {
    downloadedBytes.received += byteCount;
    progress.value = downloadedBytes.received / downloadedBytes.expected;
  });
}

async function loadCompiler(url: URL): Promise<WebAssembly.Module> {
  compilerDownloadCount++;
  emit({ kind: "loading" });
  try {
    return await loadWithProgress(url);
  } finally {
    if (--compilerDownloadCount === 0) emit({ kind: "loaded" });
  }
}

async function start(): Promise<void> {
  const pending = Promise.all([
    loadWithProgress(new URL("page.wasm", site)),
    loadWorkerScript(new URL("runner-worker.js", site)),
    readLink(),
    hasWebGPU(),
  ]);
  const builds = new CompilerBuilds(site, loadCompiler);
  // A first visit to the bare address opens an ISPC example. The first request reports a failure.
  const isPrefetching = location.href === site.href && storedKeys().length === 0;
  if (isPrefetching) builds.load().catch(() => {});

  const [page, runnerScript, link, webGPU] = await pending;
  connect(new CompilerClient(builds), runnerScript, { ...currentVisit(link), webGPU });
  const go = new Go();
  const instance = await WebAssembly.instantiate(page, go.importObject);
  const exited = withoutEval(() => go.run(instance));
  void exited.then(() => giveUp("The page has crashed.", "Copy any new text before you reload."));
  if (compilerDownloadCount === 0) emit({ kind: "loaded" });
}

function connect(compiler: CompilerClient, runnerScript: string, visit: object): void {
  const views = createViews(compiler, runnerScript, emit);
  const commands: Record<string, (...values: never[]) => unknown> = createCommands(
    views,
    compiler,
    emit,
  );
  const bridge: Bridge = {
    visit: JSON.stringify(visit),
    call(name, values) {
      const command = commands[name];
      if (!command) throw new Error(`no command named ${name}`);
      return JSON.stringify(command(...(JSON.parse(values) as never[])) ?? null);
    },
    attach(name, host) {
      const element = views.elements[name];
      if (element && element.parentNode !== host) host.replaceChildren(element);
    },
    setState: (state) => setState(elementById("fatal").hidden ? state : "error"),
    listen(listener) {
      goListener = listener;
    },
  };
  Object.assign(globalThis, { lanewiseBridge: bridge });
  listenForShortcuts(emit);
  ignoreRepeatedClicks();
  followLinks(emit);
}

/** Says what went wrong, outside the part of the page that Go draws. The first cause stays. */
function giveUp(what: string, why: unknown): void {
  const fatal = elementById("fatal");
  if (!fatal.hidden) return;
  elementById("fatal-message").textContent = `${what} ${why}`;
  fatal.hidden = false;
  setState("error");
}

restoreTheme();
elementById("reload").onclick = () => location.reload();
start().catch((error) => giveUp("The playground could not start.", error));
