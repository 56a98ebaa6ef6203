// A tab's code is fetched when the tab is first opened.

import type { Emit } from "./events";

/** Returns nothing, and tells the visitor, if the code cannot be had. */
export function loadTab<Code>(loading: Promise<Code>, emit: Emit): Promise<Code | undefined> {
  return loading.catch(() => {
    emit({ kind: "notice", message: "The tab could not be loaded. Reload the page." });
    return undefined;
  });
}
