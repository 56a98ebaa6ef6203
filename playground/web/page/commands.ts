// What Go can ask of the browser. The other end is ui/browser.go.

import type { CompilerClient } from "../compiler/client";
import type { SharedProgram } from "../links";
import { listOtherOrigins } from "../links/origins";
import type { Diagnostic, Kind, Place, Request, RunPlan, Shader, SourceFile } from "../protocol";
import type { ControlValues } from "../runner/controls";
import { discardPrestartedWorker, loadGPUWorker, prestartWorker } from "../runner/engine";
import { addBrowserFeatures } from "../runner/features";
import { OpenProgram } from "./assist";
import { downloadBindings } from "./bindings";
import type { Emit } from "./events";
import { acceptFiles, download, downloadSource } from "./files";
import { retryLink, site } from "./links";
import {
  deleteStored,
  keepLink,
  readStored,
  remember,
  setUnloadGuard,
  store,
  storedKeys,
} from "./storage";
import { toggleTheme } from "./theme";
import { captureThumbnail } from "./thumbnail";
import { elementById, type Views } from "./views";

export function createCommands(views: Views, compiler: CompilerClient, emit: Emit) {
  const { editor, runner } = views;
  return {
    ...{ storedKeys, readStored, store, deleteStored, remember, setUnloadGuard },
    ...{ toggleTheme, downloadSource },
    ...buildCommands(views, compiler, emit),
    ...linkCommands(views, emit),
    ...acceptFiles(emit),
    captureThumbnail: () => captureThumbnail(runner.canvas),
    showFlags: (text: string) => views.flags.show(text),

    showFile(file: SourceFile) {
      editor.show(file);
      afterRender(scrollToActiveFileTab);
    },
    renameFile: (name: string) => editor.rename(name),
    mark(diagnostics: Diagnostic[] | null) {
      editor.mark(diagnostics ?? []);
      afterRender(scrollToActiveFileTab); // the marks of errors and ignored files widen the tabs
    },
    reveal: (place: Place) => editor.reveal(place),

    benchmark: () => views.workbench.benchmark(),
    stopTabs() {
      views.workbench.stop();
      views.debugging.tab?.stop();
      views.comparing.tab?.stop();
    },
    translate: views.targets.show.bind(views.targets),
    downloadTarget: views.targets.download.bind(views.targets),
    compare: views.comparing.show.bind(views.comparing),
    diff: views.diff.show.bind(views.diff),
    explore: views.explorer.show.bind(views.explorer),
    stop: () => runner.stop(),
    setPlaying: (playing: boolean) => runner.setPlaying(playing),
    rewind: () => runner.rewind(),
    resize(width: number, height: number) {
      runner.resize(width, height);
      views.workbench.refresh();
    },
    restoreControls: (values: ControlValues | null) => runner.controls.restore(values ?? {}),

    focus: (selector: string, preventScroll = false) =>
      afterRender(() => document.querySelector<HTMLElement>(selector)?.focus({ preventScroll })),
    promptForName: (current: string) => afterRender(() => focusNameInput(current)),
  };
}

/** The commands that touch the compiler's outputs, which are too large to pass through Go. */
function buildCommands(views: Views, compiler: CompilerClient, emit: Emit) {
  const { editor, runner, output, listings } = views;
  const program = new OpenProgram(editor, compiler, emit);
  let module = new Uint8Array();
  let shader: Shader | undefined;
  return {
    /** The other tabs start from the request too, and always need a module. */
    compile({ runOn, ...request }: Request) {
      program.request = request;
      if (runOn === "webgpu") void loadGPUWorker(runner.site);
      else prestartWorker(runner.workerScript);
      compiler.compile(
        addBrowserFeatures({ ...request, runOn }),
        ({ result, milliseconds, ...compiled }) => {
          ({ module, shader } = compiled);
          for (const [kind, viewer] of Object.entries(listings)) {
            const text = result.outputs[kind as Kind];
            if (typeof text === "string") viewer.show(text, result.origins?.[kind]);
          }
          const summary = {
            ...result,
            outputs: { dependencies: result.outputs.dependencies },
            origins: {},
            moduleBytes: shader?.wgsl.length ?? module.length,
            milliseconds,
          };
          emit({ kind: "compiled", compiled: summary });
          queueMicrotask(discardPrestartedWorker); // after the event, which may have run the program
        },
      );
      views.workbench.compiling(request);
      views.debugging.tab?.compiling();
    },
    /** Until the flags are parsed there is no request, and no result is current. */
    parseFlags(text: string) {
      compiler.discard();
      void views.flags.parse(text).then((isValid) => {
        if (!isValid) views.workbench.compiling({ files: {}, main: "" });
      });
    },
    run(plan: RunPlan) {
      views.workbench.ran(plan);
      runner.run(module, plan, shader);
    },
    /** The module that runs may be one for threads, which is not so easy to call. */
    async downloadModule(stem: string) {
      const request: Request = { ...(program.request as Request), emit: ["wasm"] };
      download(`${stem}.wasm`, (await compiler.compileAside(request)).module);
    },
    downloadBindings: (stem: string, request: Request) =>
      downloadBindings(compiler, emit, stem, request),
    clearOutput() {
      output.setText("");
      runner.controls.show([]);
    },
    /** Forgets all about one program, before the next is opened. */
    clear() {
      editor.clear();
      runner.clear();
      views.explorer.clear();
      views.workbench.clear();
      views.targets.clear();
      views.comparing.clear();
      views.diff.clear();
      views.debugging.tab?.clear();
      for (const viewer of [output, ...Object.values(listings)]) viewer.setText("");
    },
  };
}

function linkCommands({ sharing }: Views, emit: Emit) {
  return {
    keepLink,
    retryLink: () => void retryLink(emit),
    share: (program: SharedProgram) => void sharing.share(program),
    rejectShare: (reason: string) => sharing.showError(reason),
    listOtherOrigins: (regions: { url?: string }[] | null) => listOtherOrigins(regions ?? [], site),
  };
}

/** Go draws the page before it returns to the browser, and so before any microtask. */
function afterRender(action: () => void): void {
  queueMicrotask(action);
}

/** Unlike scrollIntoView, this does not scroll a narrow page. */
function scrollToActiveFileTab(): void {
  const tab = document.querySelector('.source .tab[aria-current="true"]');
  const strip = tab?.parentElement;
  if (!tab || !strip) return;
  const [inner, outer] = [tab.getBoundingClientRect(), strip.getBoundingClientRect()];
  strip.scrollLeft += Math.min(inner.left - outer.left, Math.max(inner.right - outer.right, 0));
}

function focusNameInput(current: string): void {
  const input = elementById("filename") as HTMLInputElement;
  input.value = current;
  input.focus();
  input.setSelectionRange(0, current.replace(/\.\w+$/, "").length);
}
