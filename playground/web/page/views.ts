// Creates the parts of the page that TypeScript owns. Go places them by name.

import type { CompilerClient } from "../compiler/client";
import { Editor } from "../editor/editor";
import { Pointing } from "../editor/pointing";
import { Viewer } from "../editor/viewer";
import { Runner } from "../runner/runner";
import { LazyCompareTab } from "./comparing";
import { LazyDebugTab } from "./debugging";
import { LazyDiffTab } from "./diff";
import type { Emit } from "./events";
import { LazyExplorer } from "./explorer";
import { FlagsBox } from "./flags";
import { createListings, moduleOutputs } from "./outputs";
import { ShareView } from "./sharing";
import { createSplitter } from "./splitter";
import { TargetTabs } from "./targets";
import { Timeline } from "./timeline";
import { LazyWorkbench } from "./workbench";

/** An edit is saved and compiled at once, unless it comes this soon after the last. */
const typingMilliseconds = 250;
/** Then typing must pause for this long, since each compilation draws the page again. */
const pauseMilliseconds = 60;

export type Views = ReturnType<typeof createViews>;

export function elementById(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function createViews(compiler: CompilerClient, runnerScript: string, emit: Emit) {
  const editor = createEditor(compiler, emit);
  const pointing = linkEditor(editor, emit);
  const output = new Viewer("Printed output");
  /** By the kind of compiler output that each shows. */
  const listings = createListings(moduleOutputs, pointing);
  const timeline = new Timeline((time) => runner.seek(time));
  const runner: Runner = new Runner(runnerScript, import.meta.url, {
    started() {
      output.setText("");
      timeline.forgetFrames();
    },
    changed(state, message) {
      output.flush();
      emit({ kind: "ran", state, message });
    },
    declined: (message, isPermanent) => emit({ kind: "declined", message, isPermanent }),
    printed: (text) => output.append(text),
    drew: (time, milliseconds, threads) => timeline.show(time, milliseconds, threads),
  });

  const explorer = new LazyExplorer(compiler, pointing, emit);
  const sharing = new ShareView();
  const workbench = new LazyWorkbench(
    compiler,
    runner,
    emit,
    (tool, hasRunPlan) => void debugging.startCall(tool, hasRunPlan),
  );
  runner.controls.onCommit = (controls) => {
    emit({ kind: "controlsChanged", controls });
    workbench.refresh();
  };
  const debugging: LazyDebugTab = new LazyDebugTab(editor, runner, workbench, emit);
  const targets = new TargetTabs(compiler, pointing, emit);
  const comparing = new LazyCompareTab(workbench, runner, emit);
  const diff = new LazyDiffTab(compiler, pointing, emit);
  const flags = new FlagsBox(emit);

  const elements: Record<string, HTMLElement> = {
    editor: editor.element,
    output: output.element,
    canvas: runner.canvas,
    controls: runner.controls.element,
    timeline: timeline.element,
    sharing: sharing.element,
    ...explorer.elements,
    ...workbench.elements,
    debug: debugging.element,
    compare: comparing.element,
    diff: diff.element,
    flags: flags.element,
    loader: elementById("loader"),
    columns: createSplitter("columns", "Width of the editor"),
    rows: createSplitter("rows", "Height of the picture"),
  };
  for (const [kind, viewer] of Object.entries({ ...listings, ...targets.listings }))
    elements[kind] = viewer.element;
  const tabs = { explorer, output, listings, workbench, debugging, targets, comparing, diff };
  return { ...tabs, editor, runner, sharing, flags, elements };
}

function linkEditor(editor: Editor, emit: Emit): Pointing {
  const pointing = new Pointing(({ file = "" }) => {
    if (file !== editor.name) emit({ kind: "pointed", message: file });
  });
  pointing.linkSource(editor);
  return pointing;
}

function createEditor(compiler: CompilerClient, emit: Emit): Editor {
  const commitEdits = () => emit({ kind: "typingPaused" });
  // The last keystrokes are saved even if the tab is closed before typing has paused.
  const onHide = () => emit({ kind: "hidden" });
  document.addEventListener("visibilitychange", onHide);
  window.addEventListener("pagehide", onHide);
  let timer = 0;
  let lastEdit = -typingMilliseconds;
  return new Editor((file) => {
    compiler.discard();
    emit({ kind: "edited", files: [file] });
    clearTimeout(timer);
    const isTyping = performance.now() - lastEdit < typingMilliseconds;
    lastEdit = performance.now();
    timer = window.setTimeout(commitEdits, isTyping ? pauseMilliseconds : 0);
  });
}
