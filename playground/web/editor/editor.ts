// The source editor. Each file keeps its own cursor, scroll position and undo history.

import { closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import {
  Compartment,
  EditorState,
  type Extension,
  type StateEffect,
  type Text,
} from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Diagnostic, Place, SourceFile } from "../protocol";
import { assist } from "./assist";
import type { Program } from "./assist/queries";
import { autoCloseBrackets } from "./brackets";
import { languageOfFile } from "./languages";
import { theme } from "./theme";

const language = new Compartment();

const editing = [
  theme,
  lineNumbers(),
  lintGutter(),
  history(),
  drawSelection(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  bracketMatching(),
  autoCloseBrackets,
  indentOnInput(),
  indentUnit.of("    "),
  EditorState.allowMultipleSelections.of(true),
  EditorView.contentAttributes.of({ "aria-label": "Source code", tabindex: "0" }),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...lintKeymap,
    indentWithTab,
  ]),
];

interface Shelved {
  state: EditorState;
  scroll: StateEffect<unknown>;
}

export class Editor {
  readonly view: EditorView;
  /** Further extensions, for the files that are shown after they are added. */
  readonly extensions: Extension[] = [];
  readonly element: HTMLElement;
  /** The file in view. */
  name?: string;
  private readonly shelf = new Map<string, Shelved>();
  private diagnostics: Diagnostic[] = [];

  /** `root` is the shadow root that the editor will be in, if any, and gets its styles. */
  constructor(
    private readonly onEdit: (file: SourceFile) => void,
    root?: ShadowRoot,
  ) {
    this.view = new EditorView({ root });
    this.element = this.view.dom;
  }

  /** Turns on hover, completion and the like, for the files that are shown from now on. */
  assist(program: Program): void {
    this.extensions.push(assist(program, () => this.name ?? ""));
  }

  /** Shows a file, as it was left if its text is still the same. */
  show(file: SourceFile): void {
    if (this.name !== undefined) {
      this.shelf.set(this.name, { state: this.view.state, scroll: this.view.scrollSnapshot() });
    }
    this.name = file.name;
    const shelved = this.shelf.get(file.name);
    const resumed = shelved?.state.doc.toString() === file.text ? shelved : undefined;
    this.view.setState(resumed?.state ?? this.newState(file));
    // CodeMirror's own scrollIntoView would also move the page around the editor.
    if (resumed) this.view.dispatch({ effects: resumed.scroll });
    else this.view.scrollDOM.scrollTo(0, 0);
    this.mark(this.diagnostics);
  }

  /** Replaces ranges of a file, in view or not, as one step of its undo history. Returns the new text. */
  replaceRanges(file: SourceFile, ranges: Place[], insert: string): string {
    const isInView = file.name === this.name;
    const shelved = this.shelf.get(file.name);
    const saved = shelved?.state.doc.toString() === file.text ? shelved.state : undefined;
    const state = isInView ? this.view.state : (saved ?? this.newState(file));
    const changes = ranges.map((range) => ({ ...rangeOf(state.doc, range), insert }));
    const transaction = state.update({ changes, annotations: isolateHistory.of("full") });
    if (isInView) this.view.dispatch(transaction);
    else
      this.shelf.set(file.name, { state: transaction.state, scroll: EditorView.scrollIntoView(0) });
    return transaction.newDoc.toString();
  }

  /** Renames the file in view. */
  rename(name: string): void {
    this.name = name;
    this.view.dispatch({ effects: language.reconfigure(languageOfFile(name)) });
  }

  /** Forgets every file, before another program is shown. */
  clear(): void {
    this.name = undefined;
    this.shelf.clear();
    this.diagnostics = [];
  }

  /** Underlines the diagnostics of the file in view, and of the others when they are shown. */
  mark(diagnostics: Diagnostic[]): void {
    this.diagnostics = diagnostics;
    const marks = diagnostics
      .filter(({ file, line }) => file === this.name && line)
      .map(({ severity, message, ...place }) => ({
        ...rangeOf(this.view.state.doc, place),
        severity: severity === "note" ? ("info" as const) : severity,
        message,
      }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  /** Moves the cursor, and the focus, to a position in the file in view. */
  reveal(place: Place): void {
    const { from } = rangeOf(this.view.state.doc, place);
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.view.dispatch({ selection: { anchor: from }, effects });
    this.view.focus();
  }

  /** As a click does: unlike `reveal`, it reaches a line's end, and scrolls as little as it can. */
  putCursor({ line = 1, column = 1 }: Place): void {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const anchor = from + [...text].slice(0, column - 1).join("").length;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }

  private newState(file: SourceFile): EditorState {
    const reportEdits = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged && this.name) this.onEdit({ name: this.name, text: state.doc.toString() });
    });
    const extensions = [
      editing,
      this.extensions,
      language.of(languageOfFile(file.name)),
      reportEdits,
    ];
    return EditorState.create({ doc: file.text, extensions });
  }
}

/** Turns columns, which count code points, into offsets, which count UTF-16 units. */
export function rangeOf(doc: Text, { line = 1, column = 1, endColumn = 0 }: Place) {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  const characters = [...text];
  const offsetOf = (column: number) => from + characters.slice(0, column - 1).join("").length;
  // A position just past the end of a line, such as a missing semicolon's, marks its last character.
  const first = Math.max(Math.min(column, characters.length), 1);
  return { from: offsetOf(first), to: offsetOf(Math.max(endColumn, first + 1)) };
}
