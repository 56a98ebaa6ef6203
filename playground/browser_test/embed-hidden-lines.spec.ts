// Hidden lines between the visible lines of an embed, through edits, undo and redo.

import { history, insertNewline, redo, undo } from "@codemirror/commands";
import { EditorState, type StateCommand, type Transaction } from "@codemirror/state";
import { expect } from "@playwright/test";
import { getBoundaries, trackBoundaries } from "../web/embed/boundaries";
import { SampleFile } from "../web/embed/file";
import { block, element, test } from "./embedding";

/** An editor without a view. Each letter is a line, and those in upper case are hidden. */
class EditedFile {
  private readonly file: SampleFile;
  state: EditorState;

  constructor(letters: string) {
    const lines = [...letters].map((text) => ({ text, hidden: text < "a" }));
    this.file = new SampleFile("main.ispc", lines);
    const extensions = [history(), trackBoundaries(() => this.file.boundaries)];
    this.state = EditorState.create({ doc: this.file.text, extensions });
  }

  /** All lines, separated by spaces. */
  get lines(): string {
    return this.file.wholeText().trimEnd().replaceAll("\n", " ");
  }

  replace(from: number, to: number, insert = ""): this {
    const selection = { anchor: from + insert.length };
    this.dispatch(this.state.update({ changes: { from, to, insert }, selection }));
    return this;
  }

  runCommand(command: StateCommand): boolean {
    return command({ state: this.state, dispatch: (transaction) => this.dispatch(transaction) });
  }

  private dispatch({ state }: Transaction): void {
    this.state = state;
    this.file.edit(state.doc.toString(), getBoundaries(state));
  }
}

test("hidden lines stay on the side of an edit where the reader made it", () => {
  // The visible text is "b\nc\ne\ng".
  const cases: [from: number, to: number, inserted: string, expected: string][] = [
    [0, 0, "x\n", "A x b c D e F g H"],
    [3, 3, "\nx", "A b c x D e F g H"],
    [4, 4, "x\n", "A b c D x e F g H"],
    [4, 4, "c\n", "A b c D c e F g H"],
    [7, 7, "\nx", "A b c D e F g x H"],
    [2, 4, "", "A b D e F g H"],
    [3, 5, "", "A b c D F g H"],
    [4, 5, "x", "A b c D x F g H"],
    [3, 4, "", "A b ce D F g H"],
    [0, 7, "x\nb\nc\ne\ny\ng", "A x b c D e y F g H"],
    [0, 7, "c\nx\ng", "A c D x F g H"],
    [0, 7, "w\nx\ny\nz", "A w x D y F z H"],
  ];
  for (const [from, to, inserted, expected] of cases) {
    const file = new EditedFile("AbcDeFgH");
    expect(file.replace(from, to, inserted).lines).toBe(expected);
    const { length } = file.state.doc;
    const text = file.state.doc.toString();
    if (from !== 3 || to !== 4) {
      expect(file.replace(0, length).replace(0, 0, text).lines, "cut and paste").toBe(expected);
    }
  }

  const joined = new EditedFile("aBc").replace(1, 2);
  joined.runCommand(insertNewline);
  expect(joined.lines).toBe("a B c");
});

test("undo and redo restore hidden lines after random edits", () => {
  let seed = 1;
  const getRandom = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let iteration = 0; iteration < 40; iteration++) {
    const file = new EditedFile("AbcDeFgH");
    for (let editCount = 0; editCount < 5; editCount++) {
      const { length } = file.state.doc;
      const from = getRandom(length + 1);
      const to = from + getRandom(length - from + 1);
      file.replace(from, to, ["", "x", "\n", "e\nc\n"][getRandom(4)]);
      expect(file.lines.replace(/[^A-Z]/g, "")).toBe("ADFH");
    }
    const editedLines = file.lines;
    while (file.runCommand(undo));
    expect(file.lines).toBe("A b c D e F g H");
    while (file.runCommand(redo));
    expect(file.lines).toBe(editedLines);
  }
});

test("a sample with hidden lines runs after select all, delete and undo", async ({
  docs,
  page,
}) => {
  const code = `uniform int twice(uniform int n) { return 2 * n; }
//@ hide
export void main() {
//@ show
print("%", twice(2));
//@ hide
}`;
  await docs.open(element("", block(code)));
  const embed = docs.embed();
  await embed.press("Edit");
  await embed.editor.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await expect(embed.messages).toContainText("It ran, and printed nothing.");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(embed.output).toHaveText("4");

  for (const key of ["ControlOrMeta+End", "Home", "Enter", "ArrowUp"]) {
    await page.keyboard.press(key);
  }
  await page.keyboard.insertText('print("n=");');
  await expect(embed.output).toHaveText("n=4");
  await expect(embed.editor.locator(".after-hidden-lines")).toHaveText('print("n=");');
});
