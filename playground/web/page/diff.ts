// Stands in for the Diff tab, and loads it when it is first opened.

import type { CompilerClient } from "../compiler/client";
import type { DiffTab } from "../diff/tab";
import { create } from "../dom";
import type { Pointing } from "../editor/pointing";
import type { Emit } from "./events";
import { loadTab } from "./lazy";

export class LazyDiffTab {
  readonly element = create("div", { className: "filling" });
  private tab?: DiffTab;

  constructor(
    private readonly compiler: CompilerClient,
    private readonly pointing: Pointing,
    private readonly emit: Emit,
  ) {}

  async show(...values: Parameters<DiffTab["show"]>): Promise<void> {
    const code = await loadTab(import("../diff/tab"), this.emit);
    if (!code) return;
    if (!this.tab) {
      this.tab = new code.DiffTab(this.compiler, this.pointing, (diff) =>
        this.emit({ kind: "diffChanged", diff }),
      );
      this.element.append(this.tab.element);
    }
    this.tab.show(...values);
  }

  clear(): void {
    this.tab?.clear();
    this.tab = undefined;
    this.element.replaceChildren();
  }
}
