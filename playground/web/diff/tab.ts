// The Diff tab: two outputs of the open program, side by side. It is loaded when it is first opened.

import { standardKeymap } from "@codemirror/commands";
import { goToNextChunk, goToPreviousChunk, MergeView } from "@codemirror/merge";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type EditorStateConfig, type StateCommand } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { CompilerClient } from "../compiler/client";
import { button, create } from "../dom";
import { LineOrigins, type Pointing } from "../editor/pointing";
import { isSlang } from "../editor/rules";
import { theme } from "../editor/theme";
import type { Target } from "../explorer/passes";
import { textOutputs } from "../page/outputs";
import type { Request } from "../protocol";
import { counted } from "../wording";
import { type Differences, findDifferences } from "./changes";
import styles from "./diff.css";
import { type Program, Side, type SideOutput, type SideSettings } from "./side";

/** What a link stores of the tab. */
export interface DiffSettings {
  left: SideSettings;
  right: SideSettings;
  marksChanges: boolean;
}

const defaultSettings = {
  ispc: { left: { target: "wat", lanes: 1 }, right: { target: "wat" } },
  slang: { left: { target: "wgsl" }, right: { target: "hlsl" } },
};

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);
document.adoptedStyleSheets.push(sheet);

export class DiffTab {
  private readonly left = new Side("Left", () => this.changeSettings());
  private readonly right = new Side("Right", () => this.changeSettings());
  private readonly marksChanges = create("input", { type: "checkbox", checked: true });
  private readonly summary = create("span", { id: "diff-summary", role: "status" }, "Compiling…");
  private readonly moves = [
    this.createMoveButton("Previous", goToPreviousChunk),
    this.createMoveButton("Next", goToNextChunk),
  ];
  private readonly listings = create("div", { className: "diff-listings" });
  readonly element = create(
    "div",
    { className: "diff-tab" },
    create("div", { className: "diff-sides" }, this.left.element, this.right.element),
    create(
      "div",
      { className: "diff-bar" },
      create("label", {}, this.marksChanges, "Mark changes"),
      this.summary,
      ...this.moves,
    ),
    this.listings,
  );
  private program?: Program;
  private view?: MergeView;
  /** The JSON of what is shown, so that an edit which changes no output keeps the view as it is. */
  private shown = "";
  private isBusy = false;
  private isOutdated = false;

  constructor(
    private readonly compiler: CompilerClient,
    private readonly pointing: Pointing,
    private readonly onChange: (settings: DiffSettings) => void,
  ) {
    this.marksChanges.onchange = () => this.changeSettings();
  }

  /** `settings` come from a link or are null, and apply only to the first call. */
  show(request: Request, flags: string, targets: Target[], settings: unknown): void {
    this.left.setTargets(targets);
    this.right.setTargets(targets);
    if (!this.program) {
      this.restore(isSlang(request.main) ? defaultSettings.slang : defaultSettings.ispc);
      this.restore(settings);
    }
    this.program = { request, flags, targets };
    void this.update();
  }

  clear(): void {
    this.program = undefined;
    this.view?.destroy();
  }

  private restore(settings: unknown): void {
    const { left, right, marksChanges }: Record<string, unknown> = Object(settings);
    this.left.restore(left);
    this.right.restore(right);
    this.marksChanges.checked = marksChanges !== false;
  }

  private changeSettings(): void {
    if (!this.program) return;
    const { left, right, marksChanges } = this;
    this.onChange({
      left: left.settings,
      right: right.settings,
      marksChanges: marksChanges.checked,
    });
    void this.update();
  }

  /** Compiles both sides, and again if anything has changed meanwhile. */
  private async update(): Promise<void> {
    this.isOutdated = true;
    if (this.isBusy) return;
    this.isBusy = true;
    this.element.ariaBusy = "true";
    while (this.isOutdated && this.program) {
      this.isOutdated = false;
      const [left, right] = await Promise.all([
        this.left.compile(this.compiler, this.program),
        this.right.compile(this.compiler, this.program),
      ]);
      if (!this.isOutdated && this.program) this.draw(left, right);
    }
    this.isBusy = false;
    this.element.ariaBusy = "false";
  }

  private draw(left: SideOutput, right: SideOutput): void {
    const shown = JSON.stringify([left, right, this.marksChanges.checked]);
    if (shown === this.shown) return;
    this.shown = shown;
    this.left.showMessage(left);
    this.right.showMessage(right);
    const isCompared = this.marksChanges.checked && !left.error && !right.error;
    const differences = isCompared ? findDifferences(left.text, right.text) : undefined;
    const changes = differences?.changes ?? [];
    this.summary.textContent = isCompared ? summarize(differences) : "";
    for (const move of this.moves) move.disabled = changes.length === 0;

    const scrollTop = this.view?.dom.scrollTop ?? 0;
    this.view?.destroy();
    this.view = new MergeView({
      a: this.configureEditor("Left output", left),
      b: this.configureEditor("Right output", right),
      parent: this.listings,
      diffConfig: { override: () => changes },
      collapseUnchanged: changes.length > 0 ? { margin: 3, minSize: 10 } : undefined,
    });
    this.view.dom.scrollTop = scrollTop;
  }

  private configureEditor(label: string, { kind, text, origins }: SideOutput): EditorStateConfig {
    const lineOrigins = LineOrigins.decode(origins);
    const extensions = [
      theme,
      textOutputs[kind]?.language ?? [],
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0", inputmode: "none" }),
      keymap.of([...standardKeymap, ...searchKeymap]),
      lineNumbers(),
      EditorView.lineWrapping,
      highlightSelectionMatches(),
      this.pointing.link(() => lineOrigins),
    ];
    return { doc: text, extensions };
  }

  private createMoveButton(direction: string, command: StateCommand): HTMLButtonElement {
    const onclick = () => this.view && command(this.view.b);
    return button(direction, onclick, { ariaLabel: `${direction} change`, disabled: true });
  }
}

function summarize(differences: Differences | undefined): string {
  if (!differences) return "The outputs differ too much to be compared.";
  const { changes, removedLineCount, addedLineCount } = differences;
  if (changes.length === 0) return "The outputs are identical.";
  return `${counted(removedLineCount, "line")} removed, ${counted(addedLineCount, "line")} added.`;
}
