// The keys that work anywhere on the page, with Ctrl or Command.

import type { Emit } from "./events";

// Saving is automatic, so the habit of pressing Ctrl+S runs the program instead.
const shortcuts: Record<string, "run" | "stop"> = { Enter: "run", s: "run", ".": "stop" };

export function listenForShortcuts(emit: Emit): void {
  const onKey = (event: KeyboardEvent) => {
    const kind = shortcuts[event.key];
    if (!kind || event.altKey || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    emit({ kind });
  };
  window.addEventListener("keydown", onKey, true);
}
