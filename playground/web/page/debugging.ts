// Stands in for the Debug tab, and loads it when it is first seen.

import { Compartment, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { DebugTool } from "../call/session";
import type { DebugTab, Surroundings } from "../debug/tab";
import { create } from "../dom";
import type { Editor } from "../editor/editor";
import type { Runner } from "../runner/runner";
import type { Emit } from "./events";
import { loadTab } from "./lazy";
import type { LazyWorkbench } from "./workbench";

export class LazyDebugTab {
  readonly element = create("div", { className: "debug-pane" });
  tab?: DebugTab;
  private readonly gutters = new Compartment();
  private extensions: Extension[] = [];
  private readonly surroundings: Surroundings;

  constructor(
    private readonly editor: Editor,
    runner: Runner,
    workbench: LazyWorkbench,
    private readonly emit: Emit,
  ) {
    const { compiler, request, pause, getCall } = workbench;
    this.surroundings = {
      ...{ editor, runner, compiler, request, pause, getCall },
      resources: (plan) => workbench.resources(plan),
      showFile: (message) => emit({ kind: "pointed", message }),
      extend: (extensions) => {
        const { length } = this.extensions;
        const isSame =
          extensions.length === length && extensions.every((one, n) => one === this.extensions[n]);
        if (!isSame) this.extensions = extensions;
        this.configure();
      },
    };
    const listener = EditorView.updateListener.of((update) => {
      if (update.docChanged) this.tab?.edited(update);
      // Each file has an editor state of its own.
      if (this.tab) queueMicrotask(() => this.configure());
    });
    editor.extensions.push(this.gutters.of([]), listener);
    new ResizeObserver(() => void this.refresh()).observe(this.element);
  }

  async startCall(tool: DebugTool, hasRunPlan: boolean): Promise<void> {
    this.emit({ kind: "panelRequested", message: "debug" });
    (await this.load())?.startCall(tool, hasRunPlan);
  }

  private configure(): void {
    const { view } = this.editor;
    const present = this.gutters.get(view.state);
    if (!present || present === this.extensions) return;
    view.dispatch({ effects: this.gutters.reconfigure(this.extensions) });
  }

  private async refresh(): Promise<void> {
    if (!this.tab && !this.element.offsetParent) return;
    (await this.load())?.setVisible(this.element.offsetParent !== null);
  }

  private async load(): Promise<DebugTab | undefined> {
    const code = await loadTab(import("../debug/tab"), this.emit);
    if (code && !this.tab) {
      this.tab = new code.DebugTab(this.surroundings);
      this.element.append(this.tab.element);
    }
    return this.tab;
  }
}
