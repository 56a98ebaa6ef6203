// What the page remembers between visits. Any use of storage throws when it is switched off.

import { getLatestLink, getURLWithoutLink, type Link } from "./links";

const openDraftKey = "lanewise.open";

function attempt<T>(action: () => T, otherwise: T): T {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export function storedKeys(): string[] {
  return attempt(() => Object.keys(localStorage), []);
}

export function readStored(key: string): string {
  return attempt(() => localStorage.getItem(key), null) ?? "";
}

/** Reports whether there was free space. */
export function store(key: string, value: string): boolean {
  return attempt(() => {
    localStorage.setItem(key, value);
    return true;
  }, false);
}

export function deleteStored(key: string): void {
  attempt(() => localStorage.removeItem(key), undefined);
}

/** Makes a reload of this tab open an example, or else a draft. */
export function remember(example: string, draft: string): void {
  const url = getURLWithoutLink();
  if (example) url.searchParams.set("example", example);
  else url.searchParams.delete("example");
  if (url.href !== location.href) history.replaceState(null, "", url);
  attempt(() => sessionStorage.setItem(openDraftKey, draft), undefined);
}

/** Makes a reload of this tab open the link that was read last, until a program is changed or opened. */
export function keepLink(): void {
  history.replaceState(null, "", getLatestLink());
  attempt(() => sessionStorage.removeItem(openDraftKey), undefined);
}

/** While it is on, the browser requests confirmation before it leaves the page. */
export function setUnloadGuard(isOn: boolean): void {
  window.onbeforeunload = isOn ? (event) => event.preventDefault() : null;
}

/** The `Visit` of ui/app.go. */
export function currentVisit(link: Link | undefined) {
  const draft = attempt(() => sessionStorage.getItem(openDraftKey), null);
  // A reload just after an example's first edit still has the example in its address.
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const resuming = draft && navigation?.type === "reload";
  return {
    example: resuming ? null : new URLSearchParams(location.search).get("example"),
    link: resuming ? null : link,
    draft,
    reducedMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
  };
}
