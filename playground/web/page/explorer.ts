// Has the containers of the Passes and Types tabs, and fetches their code when one is first opened.

import type { CompilerClient } from "../compiler/client";
import { create } from "../dom";
import type { Pointing } from "../editor/pointing";
import type { createExplorer } from "../explorer/page";
import type { Target } from "../explorer/passes";
import type { Exploration } from "../explorer/state";
import type { Request } from "../protocol";
import type { Emit } from "./events";
import { loadTab } from "./lazy";

export class LazyExplorer {
  readonly elements = {
    passes: create("div", { className: "filling" }),
    types: create("div", { className: "filling" }),
  };
  private views?: ReturnType<typeof createExplorer>;

  constructor(
    private readonly compiler: CompilerClient,
    private readonly pointing: Pointing,
    private readonly emit: Emit,
  ) {}

  async show(
    tab: "passes" | "types",
    request: Request,
    exploration: Exploration,
    targets: Target[],
  ) {
    const code = await loadTab(import("../explorer/page"), this.emit);
    if (!code) return;
    this.views ??= code.createExplorer(this.compiler, this.pointing, (explored) =>
      this.emit({ kind: "explored", explored }),
    );
    const { element } = this.views[tab];
    if (!element.parentNode) this.elements[tab].append(element);
    if (tab === "passes") this.views.passes.show(request, exploration, targets);
    else this.views.types.show(request);
  }

  /** Forgets one program, before the next is opened. */
  clear(): void {
    this.views?.passes.clear();
    this.views?.types.clear();
  }
}
