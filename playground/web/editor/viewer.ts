// A read-only view of long text, which draws only the lines in sight.

import { standardKeymap } from "@codemirror/commands";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { theme } from "./theme";

const margin = EditorView.theme({ ".cm-content .cm-line": { paddingLeft: "16px" } });

export class Viewer {
  private readonly view: EditorView;
  readonly element = document.createElement("div");
  /** Text that `append` has not yet shown. */
  private held = "";

  /** With a language, the text is a listing: highlighted, and with numbered lines. */
  constructor(label: string, language?: Extension) {
    this.view = new EditorView({
      parent: this.element,
      extensions: [
        theme,
        margin,
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0", inputmode: "none" }),
        keymap.of([...standardKeymap, ...searchKeymap]),
        language ? [language, lineNumbers(), highlightSelectionMatches()] : [],
      ],
    });
    this.element.style.height = "100%";
    this.setText("");
  }

  /** Replaces only the part that differs, so that the reader keeps their place. */
  setText(text: string): void {
    this.held = "";
    const old = this.view.state.doc.toString();
    let same = 0;
    while (same < old.length && old[same] === text[same]) same++;
    const { scrollTop } = this.view.scrollDOM;
    this.replaceFrom(same, text.slice(same));
    this.view.scrollDOM.scrollTop = scrollTop;
  }

  /** Adds text at the end. A burst of calls costs one update. */
  append(text: string): void {
    if (this.held === "") requestAnimationFrame(() => this.flush());
    this.held += text;
  }

  flush(): void {
    this.replaceFrom(this.view.state.doc.length, this.held);
    this.held = "";
  }

  private replaceFrom(from: number, insert: string): void {
    this.view.dispatch({ changes: { from, to: this.view.state.doc.length, insert } });
    this.element.toggleAttribute("data-empty", this.view.state.doc.length === 0);
  }
}
