// References, the outline and renaming, which the page has and an embed does not.

import { type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, type PanelConstructor, showPanel } from "@codemirror/view";
import { button, create } from "../../dom";
import type { Place, Query, Result, Symbol as SourceSymbol } from "../../protocol";
import { getLineAndColumn } from "./queries";

export interface Workspace {
  /** Runs a query about the file in view. Resolves to undefined if a newer one supersedes it. */
  query(query: Query): Promise<Result | undefined>;
  getLine(range: Place): string;
  visit(range: Place): void;
  replace(ranges: Place[], text: string): void;
}

/** A longer list is cut off, since each row is an element. */
const maxRowCount = 1000;

const setDialog = StateEffect.define<HTMLElement | null>();

const dialogField = StateField.define<PanelConstructor | null>({
  create: () => null,
  update(panel, { effects }) {
    const dom = effects.find((effect) => effect.is(setDialog))?.value;
    return dom === undefined ? panel : dom && (() => ({ dom }));
  },
  provide: (field) => showPanel.from(field),
});

function closeDialog(view: EditorView): void {
  view.dispatch({ effects: setDialog.of(null) });
  view.focus();
}

function openDialog(view: EditorView, ...children: (Node | string)[]): void {
  const close = button("×", () => closeDialog(view), { ariaLabel: "Close", className: "cm-close" });
  const dialog = create("div", { className: "cm-navigation" }, ...children, close);
  dialog.addEventListener("keydown", ({ key }) => key === "Escape" && closeDialog(view));
  view.dispatch({ effects: setDialog.of(dialog) });
  const first = dialog.querySelector<HTMLElement>("input, button");
  first?.focus();
  if (first instanceof HTMLInputElement) first.select();
}

export function navigation(workspace: Workspace): Extension {
  async function queryAtCursor(view: EditorView, query: Query): Promise<Result | undefined> {
    const { doc, selection } = view.state;
    const result = await workspace.query({
      ...query,
      ...getLineAndColumn(doc, selection.main.head),
    });
    return view.state.doc === doc ? result : undefined;
  }

  async function showList(view: EditorView, kind: "references" | "outline"): Promise<void> {
    const result = await queryAtCursor(view, { kind });
    if (!result) return;
    const symbols = result.answer?.symbols ?? [];
    const createRow = ({ place = {}, name, container }: SourceSymbol) => {
      const qualifiedName = container ? `${container}.${name}` : name;
      const text = kind === "outline" ? qualifiedName : workspace.getLine(place).trim();
      const row = button(`${place.file}:${place.line}  ${text}`, () => {
        closeDialog(view);
        workspace.visit(place);
      });
      return create("li", {}, row);
    };
    const noun = kind === "outline" ? "symbol" : "reference";
    const title = `${symbols.length} ${noun}${symbols.length === 1 ? "" : "s"}`;
    const rows = symbols.slice(0, maxRowCount).map(createRow);
    const list = create(
      "ul",
      { className: "cm-locations", ariaLabel: title, onkeydown: moveFocus },
      ...rows,
    );
    openDialog(view, create("p", { role: "status" }, title), list);
  }

  function promptForName(view: EditorView): void {
    const word = view.state.wordAt(view.state.selection.main.head);
    const value = word ? view.state.sliceDoc(word.from, word.to) : "";
    const input = create("input", { className: "cm-textfield", value, spellcheck: false });
    const message = create("p", { role: "alert" });
    const onsubmit = async (event: Event) => {
      event.preventDefault();
      const newName = input.value.trim();
      const result = await queryAtCursor(view, { kind: "rename", newName });
      message.textContent = result?.fault ?? result?.diagnostics[0]?.message ?? "";
      if (!result?.answer) return;
      closeDialog(view);
      workspace.replace(
        result.answer.symbols.map(({ place = {} }) => place),
        newName,
      );
    };
    input.addEventListener("keydown", (event) => event.key === "Enter" && onsubmit(event));
    const submit = create(
      "button",
      { type: "button", className: "cm-button", onclick: onsubmit },
      "Rename",
    );
    openDialog(view, create("label", {}, "New name ", input), " ", submit, message);
  }

  const bind = (key: string, action: (view: EditorView) => unknown) => ({
    key,
    run(view: EditorView) {
      action(view);
      return true;
    },
  });
  const keys = keymap.of([
    bind("Shift-F12", (view) => showList(view, "references")),
    bind("Mod-Shift-o", (view) => showList(view, "outline")),
    bind("F2", promptForName),
  ]);
  return [dialogField, Prec.high(keys), navigationTheme];
}

function moveFocus(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  const row = (event.target as HTMLElement).closest("li");
  const next = event.key === "ArrowDown" ? row?.nextElementSibling : row?.previousElementSibling;
  next?.querySelector("button")?.focus();
}

const navigationTheme = EditorView.theme({
  ".cm-navigation": { position: "relative", padding: "4px 32px 4px 8px" },
  ".cm-navigation .cm-close": {
    all: "unset",
    position: "absolute",
    top: "4px",
    right: "4px",
    width: "24px",
    lineHeight: "24px",
    textAlign: "center",
    cursor: "pointer",
  },
  ".cm-navigation .cm-close:focus-visible": { outline: "auto" },
  ".cm-navigation p": { margin: "4px 0" },
  ".cm-navigation :is(input, .cm-button, label)": { fontSize: "13px" },
  ".cm-locations": {
    listStyle: "none",
    margin: "0",
    padding: "0",
    maxHeight: "30vh",
    overflowY: "auto",
  },
  ".cm-locations button": {
    all: "unset",
    display: "block",
    padding: "3px 6px",
    fontFamily: "ui-monospace, monospace",
    whiteSpace: "pre",
    cursor: "pointer",
  },
  ".cm-locations button:is(:hover, :focus)": { background: "light-dark(#e2defc, #343058)" },
});
