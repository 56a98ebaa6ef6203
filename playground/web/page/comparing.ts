// Stands in for the Compare tab, and loads it when it is first opened.

import { create } from "../dom";
import type { CompareTab } from "../gpu/compare";
import type { Request } from "../protocol";
import type { Runner } from "../runner/runner";
import type { Emit } from "./events";
import { loadTab } from "./lazy";
import type { LazyWorkbench } from "./workbench";

export class LazyCompareTab {
  readonly element = create("div", { className: "filling" });
  tab?: CompareTab;

  constructor(
    private readonly workbench: LazyWorkbench,
    private readonly runner: Runner,
    private readonly emit: Emit,
  ) {}

  /** With an unsupportedReason, that is all that the tab shows. */
  async show(request: Request, unsupportedReason: string): Promise<void> {
    const code = await loadTab(import("../gpu/compare"), this.emit);
    if (!code) return;
    this.tab ??= new code.CompareTab(this.workbench, this.runner);
    if (!this.tab.element.parentNode) this.element.append(this.tab.element);
    if (unsupportedReason) this.tab.refuse(unsupportedReason);
    else this.tab.show(request);
  }

  clear(): void {
    this.tab?.stop();
    this.tab = undefined;
    this.element.replaceChildren();
  }
}
