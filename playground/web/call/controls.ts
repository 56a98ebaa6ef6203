// The small elements that both tabs are made of.

import { create } from "../dom";

/** A value and its text, or one string for both. */
type Choice = string | [value: string, text: string];

/** Gives a menu its options. It keeps its choice if that is among them. */
export function offer(menu: HTMLSelectElement, choices: Choice[], choice = menu.value) {
  const options = choices.map((one) => (typeof one === "string" ? [one, one] : one));
  const present = [...menu.options].map(({ value, text }) => [value, text]);
  // Putting the same options back would close the menu.
  if (String(present) !== String(options)) {
    menu.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
  }
  if (options.some(([value]) => value === choice)) menu.value = choice;
}

export function textField(ariaLabel: string, value: string): HTMLInputElement {
  return create("input", { ariaLabel, value, spellcheck: false, autocomplete: "off" });
}

export function hint(text = ""): HTMLElement {
  return create("span", { className: "hint" }, text);
}

/** A row of a form: a name, its type and its controls. */
export function formRow(name: string, type: string, ...controls: HTMLElement[]): HTMLElement {
  const title = create("div", { className: "name" }, create("code", {}, name), " ", hint(type));
  const row = create(
    "div",
    { className: "row" },
    title,
    create("div", { className: "line" }, ...controls),
  );
  row.dataset.name = name;
  return row;
}
