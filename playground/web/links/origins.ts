// Finds what a shared program must ask about before it runs.

/** The origins, other than that of `site`, that a run plan's regions would be fetched from. */
export function listOtherOrigins(regions: { url?: string }[], site: URL | string): string[] {
  const origins = new Set<string>();
  for (const { url } of regions) {
    if (url === undefined || !URL.canParse(url, site)) continue;
    const { origin, protocol } = new URL(url, site);
    if (protocol !== "data:") origins.add(origin);
  }
  origins.delete(new URL(site).origin);
  return [...origins];
}
