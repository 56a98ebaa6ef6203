// An embed's code: its tabs, and a preview that becomes an editor when the reader asks.

import { button, create } from "../dom";
import type { CursorQuery } from "../editor/assist/queries";
import type { Editor } from "../editor/editor";
import type { EmbeddedExplorer } from "../explorer/embed";
import type { Diagnostic, Place } from "../protocol";
import type { SampleFile } from "./file";
import { getClickPosition, preview } from "./preview";
import type { Sample } from "./sample";
import { loadCompiler, loadEditor, loadExplorer, site } from "./tools";

export class SourceView {
  readonly tabs = create("div", { className: "tabs", role: "group", ariaLabel: "Files" });
  readonly element = create("div", { className: "source" });
  /** The container for a view of what the compiler makes of the code. */
  readonly inside = create("div", {});
  private editor?: Editor;
  private explorer?: EmbeddedExplorer;
  private sample?: Sample;
  private file?: SampleFile;
  private diagnostics: Diagnostic[] = [];

  constructor(
    private readonly root: ShadowRoot,
    private readonly listener: { edited(): void; failed(message: string): void },
  ) {}

  /** Shows a sample, at the same file as the last one if it can. */
  show(sample: Sample): void {
    this.sample = sample;
    this.diagnostics = [];
    this.editor?.clear();
    this.inside.replaceChildren();
    const visible = sample.files.filter((file) => !file.isHidden);
    const tabs = visible.map((file) => button(file.name, () => this.open(file)));
    this.tabs.replaceChildren(...(tabs.length > 1 ? tabs : []));
    this.open(visible.find(({ name }) => name === this.file?.name) ?? visible[0]);
  }

  mark(diagnostics: Diagnostic[]): void {
    this.diagnostics = diagnostics;
    this.editor?.mark(diagnostics);
  }

  /** Puts the cursor at a place, in the open file unless the place names another. */
  async edit(place: Place = {}): Promise<void> {
    try {
      await this.loadTools();
    } catch {
      return this.listener.failed("The editor could not be loaded. Try again.");
    }
    const file = this.sample?.file(place.file) ?? this.file;
    if (!file || !this.editor) return;
    this.open(file);
    this.editor.mark(this.diagnostics);
    this.editor.putCursor(place);
  }

  /** Shows the pass or the types that the sample requests, and links them with its lines. */
  async explore(): Promise<void> {
    const { sample } = this;
    if (!sample?.showsExplorer) return;
    try {
      const [{ client }] = await Promise.all([loadCompiler(), this.loadTools()]);
      if (sample !== this.sample || !this.explorer) return;
      if (!this.editor?.element.parentNode) this.open(this.file);
      if (!this.inside.hasChildNodes()) this.inside.append(this.explorer.element);
      this.explorer.show(client, sample);
    } catch {
      this.listener.failed("The explorer could not be loaded. Try again.");
    }
  }

  markExplorerStale(): void {
    this.explorer?.markStale();
  }

  private async loadTools(): Promise<void> {
    if (!this.sample?.showsExplorer) {
      const bundle = await loadEditor();
      this.editor ??= this.createEditor(bundle);
      return;
    }
    const bundle = await loadExplorer();
    if (this.explorer) return;
    this.explorer = new bundle.EmbeddedExplorer(this.root, site);
    this.editor = this.createEditor(bundle);
    this.explorer.pointing.linkSource(this.editor);
  }

  private createEditor(bundle: typeof import("./editor")): Editor {
    const editor = bundle.createEditor(
      this.root,
      (name) => this.sample?.file(name),
      () => this.listener.edited(),
    );
    editor.assist({ getAnswer: (query) => this.query(query), visit: (place) => this.visit(place) });
    return editor;
  }

  /** The compiler counts hidden lines, which the reader does not. */
  private async query(query: CursorQuery) {
    const line = this.sample?.file(query.file)?.wholeLine(query.line);
    const program = this.sample?.request();
    if (!line || !program) return undefined;
    return (await loadCompiler()).queries.getAnswer(program, { ...query, line });
  }

  private visit(place: Place): boolean {
    const line = this.sample?.file(place.file)?.visibleLine(place.line ?? 0);
    if (line) void this.edit({ ...place, line });
    return Boolean(line);
  }

  private open(file: SampleFile | undefined): void {
    this.file = file;
    this.element.hidden = !file;
    if (!file) return;
    for (const tab of this.tabs.children) tab.ariaPressed = String(tab.textContent === file.name);
    if (this.editor) {
      if (!this.editor.element.parentNode) this.element.replaceChildren(this.editor.element);
      this.editor.show(file);
      return;
    }
    const shown = preview(file);
    let pressedAt = { x: 0, y: 0 };
    shown.onmousedown = ({ x, y }) => {
      pressedAt = { x, y };
    };
    shown.onclick = (click) => {
      const isSelecting = Math.hypot(click.x - pressedAt.x, click.y - pressedAt.y) > 4;
      if (!isSelecting) void this.edit(getClickPosition(shown, file.text, click));
    };
    this.element.replaceChildren(shown);
  }
}
