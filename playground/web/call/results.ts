// Shows what a call has left: its result, its arrays, what it printed and what went wrong.

import { button, create, tableRow } from "../dom";
import { Viewer } from "../editor/viewer";
import { counted } from "../wording";
import { hint } from "./controls";
import { picture, plot, type Shown, spellRange, table } from "./displays";
import { Rows } from "./element";
import type { Outcome } from "./messages";
import { createArraySaveButtons } from "./saving";

const displays = { Table: table, Plot: plot, Picture: picture };
type Display = keyof typeof displays;

const maxSingles = 64;
const maxWarnings = 10;

export class Results {
  private readonly viewer = new Viewer("What the call printed");
  private readonly printed = create(
    "div",
    { className: "printed", hidden: true },
    this.viewer.element,
  );
  private readonly outputs = create("div", { className: "outputs" });
  private readonly warnings = create("div", { className: "outputs" });
  readonly element = create(
    "div",
    { className: "outputs" },
    this.warnings,
    this.printed,
    this.outputs,
  );
  /** How the visitor chose to see each array, by its name. */
  private readonly chosen = new Map<string, Display>();

  get first(): Element | null {
    const results = this.printed.hidden ? this.outputs.firstElementChild : this.printed;
    return this.warnings.firstElementChild ?? results;
  }

  /** The last results stay until there are new ones, so that the tab does not jump. */
  begin(): void {
    this.viewer.setText("");
    this.printed.hidden = true;
  }

  clear(): void {
    this.begin();
    this.warnings.replaceChildren();
    this.outputs.replaceChildren();
  }

  warn(text: string): void {
    if (this.warnings.childElementCount === maxWarnings) return;
    this.warnings.append(create("p", { className: "warning" }, text));
  }

  print(text: string): void {
    this.printed.hidden = false;
    this.viewer.append(text);
  }

  show({ outputs, warnings }: Outcome): void {
    this.viewer.flush();
    this.warnings.replaceChildren();
    for (const text of warnings) this.warn(text);
    const isNews = ({ role, before }: Shown) => role === "result" || before !== undefined;
    const singles = outputs.filter((output) => output.single && isNews(output));
    const arrays = outputs.filter(({ single }) => !single);
    const rank = (output: Shown) => (output.screen ? 0 : isNews(output) ? 1 : 2);
    this.outputs.replaceChildren(
      ...(singles.length > 0 ? [createValueTable(singles)] : []),
      ...arrays
        .sort((a, b) => rank(a) - rank(b))
        .map((output) => this.card(output, isNews(output))),
    );
  }

  private card(output: Shown, open: boolean): HTMLElement {
    const { name, element, bytes, width } = output;
    const count = bytes.length / element.stride;
    const range = element.columns.length === 1 ? spellRange(output) : [];
    const facts = [
      `${counted(count, "element")} of ${element.label}`,
      range.length > 0 ? `from ${range.join(" to ")}` : [],
      open ? [] : "unchanged",
    ];
    const body = create("div", {});
    const show = (display: Display) => {
      for (const choice of choices) choice.ariaPressed = String(choice.textContent === display);
      body.replaceChildren(displays[display](output));
    };
    const choices = (Object.keys(displays) as Display[]).map((display) =>
      button(display, () => {
        this.chosen.set(name, display);
        show(display);
      }),
    );
    const title = create(
      "summary",
      {},
      create("code", {}, name),
      " ",
      hint(facts.flat().join(", ")),
    );
    const card = create("details", { open }, title);
    card.dataset.name = name;
    if (count === 0) return card;
    card.append(
      create(
        "div",
        { className: "choices", role: "group", ariaLabel: `View of ${name}` },
        ...choices,
      ),
      body,
      create("div", { className: "line" }, ...createArraySaveButtons(output)),
    );
    // An image is slow to draw, so a closed card waits.
    const fill = () => {
      if (card.open && !body.firstChild)
        show(this.chosen.get(name) ?? (width ? "Picture" : "Table"));
    };
    card.ontoggle = fill;
    fill();
    return card;
  }
}

function createValueTable(singles: Shown[]): HTMLElement {
  const rows = singles.flatMap(({ name, element, bytes }) => {
    const values = new Rows(bytes, element);
    return element.columns
      .slice(0, maxSingles)
      .map((column) => tableRow(name + column.name, values.text(0, column)));
  });
  return create(
    "table",
    { className: "values", ariaLabel: "Values after the call" },
    create("tbody", {}, ...rows),
  );
}
