// Reads the program that the page's address brings, and keeps the address true to what is open.

import { decodeFragment, fetchShare, isProgramFragment, type SharedProgram } from "../links";
import { decodeSlangLink } from "../links/slang";
import type { Emit } from "./events";

/** The playground's own address, under whatever path prefix. */
export const site = new URL(".", import.meta.url);

/** The `Link` of ui/sharing.go. */
export interface Link {
  program?: SharedProgram;
  target?: string;
  failure?: string;
  canRetry?: boolean;
}

let latestLink = location.href;

/** Returns undefined if the address brings no program. */
export async function readLink(address = location.href): Promise<Link | undefined> {
  latestLink = address;
  const { searchParams: query, pathname, hash } = new URL(address);
  const id = getShareID(pathname);
  const code = query.get("code");
  try {
    if (isProgramFragment(hash)) return { program: await decodeFragment(hash) };
    if (id) return { program: await fetchShare(site, id) };
    if (code !== null) {
      return { program: await decodeSlangLink(code), target: query.get("target") ?? "" };
    }
    return query.has("demo") ? { failure: "Slang's own demos are not on this site." } : undefined;
  } catch (error) {
    return { failure: (error as Error).message, canRetry: id !== "" };
  }
}

/** A link that differs from the open page only in its fragment does not load the page again. */
export function followLinks(emit: Emit): void {
  window.addEventListener("hashchange", async ({ newURL }) => {
    // Saving an edit may have taken the fragment out of the address by now.
    const link = isProgramFragment(new URL(newURL).hash) && (await readLink(newURL));
    if (link) emit({ kind: "linked", link });
  });
}

export async function retryLink(emit: Emit): Promise<void> {
  const link = await readLink(latestLink);
  if (link) emit({ kind: "linked", link });
}

export function getLatestLink(): string {
  return latestLink;
}

export function getURLWithoutLink(): URL {
  const url = new URL(location.href);
  if (getShareID(url.pathname)) url.pathname = site.pathname;
  if (isProgramFragment(url.hash)) url.hash = "";
  for (const name of ["code", "target", "demo"]) url.searchParams.delete(name);
  return url;
}

function getShareID(path: string): string {
  const prefix = `${site.pathname}s/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : "";
}
