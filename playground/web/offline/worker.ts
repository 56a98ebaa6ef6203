// The service worker. It caches one whole release of the site, and responds from it when the server
// does not. Each request goes to the server first, so a new release shows on the next visit.

/** Set by release.ts. A new release therefore changes this script, and the browser installs it. */
declare const RELEASE: { id: string; digests: Record<string, string> };

// TypeScript's types for workers cannot be loaded beside its types for pages.
interface WorkerEvent {
  request: Request;
  clientId: string;
  resultingClientId: string;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** How long a navigation waits for a server that does not respond. */
const navigationTimeoutMilliseconds = 4000;

const site = self.registration.scope;
// Caches belong to an origin, which may have several copies of the site.
const cachePrefix = `lanewise ${site} `;
const cacheName = cachePrefix + RELEASE.id;

/** Pages that came from the cache. Their other files must too, or releases could mix. */
const offlinePages = new Set<string>();

/** Hosts redirect index.html to its directory. */
function getFileURL(name: string): string {
  return name === "index.html" ? site : site + name;
}

/** Few programs have compile flags, so their parser is cached only once it has been requested. */
const flagsParser = "flags.wasm";

async function cacheFiles(names: string[]): Promise<void> {
  const requests = names.map((name) => {
    // Some hosts inject a script into every HTML page.
    const integrity = name.endsWith(".html") ? "" : RELEASE.digests[name];
    return new Request(getFileURL(name), { cache: "no-cache", integrity });
  });
  await (await caches.open(cacheName)).addAll(requests);
}

/** Fails, and leaves the previous release active, if the server has only a part of this one. */
async function cacheRelease(): Promise<void> {
  await cacheFiles(Object.keys(RELEASE.digests).filter((name) => name !== flagsParser));
  await self.skipWaiting();
}

async function deleteOtherReleases(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

/** Returns the URL under which the requested file is cached, if it is one of the site's. */
function findCacheKey(request: Request): string | undefined {
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname;
  if (request.method !== "GET" || !url.startsWith(site)) return undefined;
  // The full compiler serves every request that a partial build does.
  const path = url.slice(site.length).replace(/^compiler-\w+\.wasm$/, "compiler.wasm") || "index";
  // Cloudflare and other hosts redirect NAME.html to NAME.
  const name = [path, `${path}.html`].find((name) => Object.hasOwn(RELEASE.digests, name));
  return name && getFileURL(name);
}

async function fetchWithFallback(event: WorkerEvent, cacheKey: string): Promise<Response> {
  const cached = await caches.match(cacheKey, { cacheName, ignoreVary: true });
  if (cached && offlinePages.has(event.clientId) && !event.resultingClientId) return cached;
  // A plain file server sends no Cache-Control, which lets a browser guess that a file is fresh.
  const fresh = fetch(event.request, { cache: "no-cache" });
  if (!cached && cacheKey === getFileURL(flagsParser)) {
    event.waitUntil(fresh.then(() => cacheFiles([flagsParser])));
  }
  if (!cached) return fresh;
  const outcomes = [fresh.catch(() => undefined)];
  if (event.request.mode === "navigate") {
    outcomes.push(
      new Promise((resolve) => setTimeout(resolve, navigationTimeoutMilliseconds, undefined)),
    );
  }
  const response = await Promise.race(outcomes);
  if (response && response.status < 500) return response;
  if (event.resultingClientId) offlinePages.add(event.resultingClientId);
  return cached;
}

/**
 * A tab reuses a script that it considers fresh without a request to this worker, and a navigation
 * rejects a response whose `redirected` is true. The copy has neither problem.
 */
function normalizeResponse(response: Response): Response {
  const isNormal = !response.redirected && response.headers.get("Cache-Control") === "no-cache";
  if (response.status !== 200 || isNormal) return response;
  const copy = new Response(response.body, response);
  copy.headers.set("Cache-Control", "no-cache");
  return copy;
}

self.addEventListener("install", (event) => event.waitUntil(cacheRelease()));
self.addEventListener("activate", (event) => event.waitUntil(deleteOtherReleases()));
self.addEventListener("fetch", (event) => {
  const cacheKey = findCacheKey(event.request);
  if (cacheKey) event.respondWith(fetchWithFallback(event, cacheKey).then(normalizeResponse));
});

export {};
