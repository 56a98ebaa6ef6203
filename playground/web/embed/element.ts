// <lanewise-playground>: a toolbar over the code and its results.

import { button, create } from "../dom";
import { encodeFragment, fetchShare, type SharedProgram } from "../links";
import styles from "./embed.css";
import { Execution, type State } from "./execution";
import { observedMarkup, readMarkup, settings } from "./markup";
import { Sample } from "./sample";
import { SourceView } from "./source";
import { followTheme } from "./theme";
import { site } from "./tools";

const pauseMilliseconds = 400;

const progress: Partial<Record<State, string>> = { loading: "Loading…", compiling: "Compiling…" };

// Unlike a <style> element, this needs nothing of the page's security policy.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class EmbedElement extends HTMLElement {
  static observedAttributes = ["language", "share", ...settings];

  private readonly root = this.attachShadow({ mode: "open" });
  private readonly source = new SourceView(this.root, {
    edited: () => this.edited(),
    failed: (message) => this.execution.fail(message),
  });
  private readonly execution: Execution = new Execution({
    changed: (state) => this.setState(state),
    diagnosed: (diagnostics) => {
      this.source.mark(diagnostics);
      if (diagnostics.some(({ severity }) => severity === "error")) this.source.markExplorerStale();
      else void this.source.explore();
    },
    picked: (place) => void this.source.edit(place),
    controlsChanged: () => void this.updateLink(),
  });
  private readonly buttons = {
    reveal: button("Show hidden lines", () => this.reveal()),
    edit: button("Edit", () => void this.source.edit()),
    reset: button("Reset", () => this.reset()),
    stop: button("Stop", () => this.stop()),
    run: button("Run", () => this.run(), { className: "primary" }),
  };
  private readonly link = create("a", { target: "_blank", rel: "noopener" }, "Open in playground");
  private readonly status = create("span", { className: "status" });
  /** It shows the page's own markup for as long as there is no sample. */
  private readonly fallback = create("slot", {});

  /** What the page says, as JSON, so that a highlighter's changes to the markup lose no edits. */
  private markup = "";
  private original?: () => Sample;
  private sample?: Sample;
  private timer?: ReturnType<typeof setTimeout>;

  constructor() {
    super();
    const { buttons, source, execution } = this;
    const actions = create("div", { className: "actions" }, this.link, ...Object.values(buttons));
    const toolbar = create("div", { className: "toolbar" }, source.tabs, this.status, actions);
    const children = [toolbar, this.fallback, source.element, execution.element, source.inside];
    const frame = create("div", { className: "frame" }, create("article", {}, ...children));
    this.root.adoptedStyleSheets = [sheet];
    this.root.append(frame);
    followTheme(frame);
    this.listenForKeys(source.element);
    new IntersectionObserver((seen) => {
      execution.setInView(seen.at(-1)?.isIntersecting ?? true);
    }).observe(this);
    new MutationObserver(() => void this.load()).observe(this, observedMarkup);
  }

  /**
   * Omits `data-state`, which may be set before the page hydrates: React reports each attribute in
   * this list that the server did not render as a mismatch. Selectors and `dataset` still see it.
   */
  override get attributes(): NamedNodeMap {
    const copy = document.createElement("div");
    for (const attribute of super.attributes) copy.setAttributeNode(attribute.cloneNode() as Attr);
    delete copy.dataset.state;
    return copy.attributes;
  }

  connectedCallback(): void {
    this.attributeChangedCallback();
  }

  /** Waits for the script that is making the element to finish. */
  attributeChangedCallback(): void {
    queueMicrotask(() => void this.load());
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.stop());
  }

  private listenForKeys(code: HTMLElement): void {
    const runOnControlEnter = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      this.run();
    };
    code.addEventListener("keydown", runOnControlEnter, { capture: true });
    // The page cannot see that the focus is in an editor, and would take "/" for its search key.
    for (const type of ["keydown", "keypress", "keyup"]) {
      code.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  private async load(): Promise<void> {
    const [{ language, lines }, id] = [readMarkup(this), this.getAttribute("share")];
    const markup = JSON.stringify([language, lines, id]);
    if (!this.isConnected || markup === this.markup) return;
    this.markup = markup;
    this.show(undefined);
    try {
      let share: SharedProgram | undefined;
      if (id !== null) {
        this.setState("loading");
        share = await fetchShare(site, id);
      }
      if (markup !== this.markup) return;
      this.original = () => new Sample(language, lines, share);
      this.reset();
    } catch (error) {
      const what = id === null ? "" : "The share could not be opened. ";
      if (markup === this.markup) this.execution.fail(what + (error as Error).message);
    }
  }

  private reset(): void {
    this.show(this.original?.());
    // The page may have navigated while a share was being fetched.
    if (this.sample?.autorun && this.isConnected) this.run();
  }

  private show(sample: Sample | undefined): void {
    clearTimeout(this.timer);
    this.sample = sample;
    this.execution.clear();
    if (sample) this.source.show(sample);
    else this.source.element.hidden = true;
    this.fallback.hidden = sample !== undefined;
    for (const child of [this.source.tabs, this.link, ...Object.values(this.buttons)]) {
      child.hidden = !sample;
    }
    this.buttons.reveal.hidden = !sample?.files.some((file) => file.hiddenCount > 0);
    this.setState("idle");
    void this.updateLink();
  }

  private reveal(): void {
    if (!this.sample) return;
    const hadRun = this.dataset.state !== "idle";
    for (const file of this.sample.files) file.reveal();
    this.show(this.sample);
    this.buttons.run.focus({ preventScroll: true });
    if (hadRun) this.run();
  }

  private edited(): void {
    clearTimeout(this.timer);
    this.execution.stop();
    this.setState("compiling");
    this.timer = setTimeout(() => this.run(), pauseMilliseconds);
    void this.updateLink();
  }

  private run(): void {
    clearTimeout(this.timer);
    if (this.sample) void this.execution.run(this.sample);
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.execution.stop();
    if (!this.buttons.stop.disabled) this.setState("done");
  }

  private async updateLink(): Promise<void> {
    if (!this.sample) return;
    const fragment = await encodeFragment(this.sample.shared()).catch(() => undefined);
    this.link.hidden = !fragment || !this.sample; // too large for a link
    this.link.href = site.href + (fragment ?? "");
  }

  private setState(state: State): void {
    this.dataset.state = state;
    this.status.textContent = progress[state] ?? "";
    this.buttons.stop.disabled = !["loading", "compiling", "running"].includes(state);
  }
}
