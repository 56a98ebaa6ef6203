// Turns programs into links and back, for the page and the embed. An error's message is a sentence
// for the visitor.

import { pack, unpack } from "./packing";
import { parseProgram, type SharedProgram } from "./program";

export { formatVersion, type SharedProgram } from "./program";

const fragmentPrefix = "#program=";

/** The fragment, with its `#`, that makes the playground's address open a program. */
export async function encodeFragment(program: SharedProgram): Promise<string> {
  return fragmentPrefix + (await pack(JSON.stringify(program)));
}

export function isProgramFragment(fragment: string): boolean {
  return fragment.startsWith(fragmentPrefix);
}

/** Takes `location.hash`. A fragment that `encodeFragment` did not make returns undefined. */
export async function decodeFragment(fragment: string): Promise<SharedProgram | undefined> {
  if (!isProgramFragment(fragment)) return undefined;
  return parseProgram(await unpack(fragment.slice(fragmentPrefix.length)));
}

const timeoutMilliseconds = 15_000;

/** Reads a share from the server of `site`, the playground's address. Any origin may. */
export async function fetchShare(site: URL | string, id: string): Promise<SharedProgram> {
  const response = await fetchAPI(new URL(`api/shares/${encodeURIComponent(id)}`, site));
  return parseProgram(await response.text());
}

/** Stores a share on the server of `site`, and returns its address. */
export async function storeShare(site: URL | string, program: SharedProgram): Promise<URL> {
  const response = await fetchAPI(new URL("api/shares", site), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(program),
  });
  return new URL(`s/${(await response.json()).id}`, site);
}

/** The site is static files alone, or cannot be reached. */
export class NoServerError extends Error {}

async function fetchAPI(url: URL, request: RequestInit = {}): Promise<Response> {
  const signal = AbortSignal.timeout(timeoutMilliseconds);
  const response = await fetch(url, { ...request, signal }).catch(() => undefined);
  if (!response?.headers.get("Content-Type")?.startsWith("application/json")) {
    throw new NoServerError("The server for short links did not answer.");
  }
  if (response.ok) return response;
  const body = await response.json().catch(() => undefined);
  const statusMessage = `The server for short links responded with status ${response.status}.`;
  throw new Error(typeof body?.error === "string" ? body.error : statusMessage);
}
