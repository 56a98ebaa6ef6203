// The form for one ISPC function's arguments. What the visitor has set outlasts edits.

import { create, showChildren } from "../dom";
import { counted, exact } from "../wording";
import { Chooser } from "./chooser";
import { formRow, hint, offer, textField } from "./controls";
import type { Access } from "./extents";
import { type ArraySlot, guessForm, maxSlots, type NumberSlot, type Slot } from "./guesses";
import type { ArraySetting, Contents, Fill, Settings } from "./messages";
import { about } from "./numbers";
import type { Signature } from "./signatures";
import {
  countChannels,
  countColumns,
  countElements,
  findChannelVariable,
  findSizeVariables,
  fitStrides,
  fitToFile,
  inferLayout,
  type Layout,
} from "./sizes";

const fills: [Fill, string][] = [
  ["zeros", "zeros"],
  ["index", "0, 1, 2, …"],
  ["random", "random"],
  ["values", "repeating"],
];

/** Follows the guesses until the visitor has changed it. */
function follow(control: HTMLInputElement | HTMLSelectElement, guess: string): void {
  if (control.value === (control.dataset.guess ?? control.value)) control.value = guess;
  control.dataset.guess = guess;
}

class NumberRow {
  readonly control: HTMLInputElement | HTMLSelectElement;
  readonly element: HTMLElement;

  constructor({ path, label, type }: NumberSlot) {
    const hasNames = type.scalar === "bool" || type.values?.length;
    this.control = hasNames ? create("select", { ariaLabel: path }) : textField(path, "");
    this.element = formRow(path, label, this.control);
  }

  update({ type, text }: NumberSlot): void {
    const names = type.values?.map(({ name }) => name) ?? ["false", "true"];
    if (this.control instanceof HTMLSelectElement) {
      offer(this.control, names);
    }
    follow(this.control, text);
  }
}

class ArrayRow {
  readonly element: HTMLElement;
  private readonly size: HTMLInputElement;
  private readonly count = hint();
  private readonly fill: HTMLSelectElement;
  private readonly values: HTMLInputElement;
  private readonly chooser: Chooser;
  hasFile = false;

  constructor(
    private slot: ArraySlot,
    private readonly form: Form,
  ) {
    const { path, label } = slot;
    this.size = textField(`Size of ${path}`, "");
    this.size.title = "A number, or a formula of the other arguments";
    this.fill = create("select", { ariaLabel: `Contents of ${path}` });
    this.values = textField(`Values of ${path}`, "");
    const destination = () => ({
      name: path,
      element: this.slot.element,
      channels: findChannelVariable(this.layout) ? undefined : this.measure(countChannels),
    });
    this.chooser = new Chooser(destination, (contents) => this.fit(contents), path);
    const sizing = create(
      "span",
      { className: "size", hidden: slot.fixed },
      hint("size"),
      this.size,
      this.count,
    );
    this.element = formRow(path, label, sizing, this.fill, this.values, this.chooser.element);
    this.chooser.listenOn(this.element);
  }

  get layout(): Layout {
    return this.size.value === this.slot.size ? this.slot.layout : inferLayout(this.size.value);
  }

  get variables(): string[] {
    return findSizeVariables(this.size.value, this.layout);
  }

  /** Returns nothing while the formula or one of its arguments is invalid. */
  private measure(
    count: (layout: Layout, numbers: Map<string, string>) => number | undefined,
    numbers = this.form.numbers(),
  ) {
    try {
      return count(this.layout, numbers);
    } catch {
      return undefined;
    }
  }

  update(slot: ArraySlot): void {
    this.slot = slot;
    offer(this.fill, slot.fixed ? fills : [...fills, ["null", "NULL"]]);
    follow(this.size, slot.size);
    follow(this.fill, slot.fill);
    follow(this.values, slot.values);
  }

  refresh(numbers: Map<string, string>): void {
    this.fill.hidden = this.hasFile;
    this.values.hidden = this.hasFile || this.fill.value !== "values";
    const count = this.measure(() => countElements(this.size.value, numbers), numbers);
    const isLiteral = String(count) === this.size.value.trim();
    this.count.textContent = isLiteral ? "" : `= ${count === undefined ? "?" : exact(count)}`;
  }

  async read(numbers: Map<string, string>, warnings: string[]): Promise<ArraySetting> {
    const { path, element } = this.slot;
    const count = about(path, () => countElements(this.size.value, numbers));
    const { bytes: file, warning } = (await this.chooser.contents()) ?? {};
    if (warning) warnings.push(`${path}: ${warning}`);
    const inFile = file ? file.length / element.stride : count;
    if (inFile !== count) {
      const outcome = inFile < count ? "The rest are zeros." : "The rest are left out.";
      warnings.push(
        `${path} has ${counted(count, "element")}, and its file ${exact(inFile)}. ${outcome}`,
      );
    }
    const fill = file ? "file" : (this.fill.value as Fill);
    const shape = {
      width: this.measure(countColumns, numbers),
      channels: this.measure(countChannels, numbers) ?? 1,
    };
    return { count, ...shape, fill, values: this.values.value, file };
  }

  /** Sets the arguments that the size depends on, so that the other arrays follow the file too. */
  private fit(contents?: Contents): void {
    this.hasFile = contents !== undefined;
    if (contents && !this.slot.fixed) {
      const count = contents.bytes.length / this.slot.element.stride;
      const isBorrowed = this.slot.isBorrowed && this.size.value === this.slot.size;
      if ((isBorrowed && !contents.size?.isImage) || this.variables.length === 0)
        this.size.value = String(count);
      else this.fitArguments(count, contents.size);
    }
    this.form.refresh();
  }

  private fitArguments(count: number, shape: Contents["size"]): void {
    const { form, layout } = this;
    const loaded = form.arrays.filter(({ hasFile }) => hasFile);
    // A vector does not reshape a matrix that has a file. Between equals, the latest file wins.
    const isGrid = layout.height && shape && Math.min(shape.width, shape.height) > 1;
    const matrices = isGrid ? [] : loaded.filter((row) => row !== this && row.layout.height);
    const fixed = new Set(matrices.flatMap((row) => row.variables));
    try {
      const numbers = fitToFile(this.size.value, layout, form.numbers(), fixed, count, shape);
      const strides = new Set(loaded.flatMap((row) => row.variables));
      form.set(
        fitStrides(
          form.arrays.map((row) => row.layout),
          numbers,
          strides,
        ),
      );
    } catch {
      // An argument is not a number, which the call reports.
    }
  }
}

export class Form {
  readonly element = create("div", { oninput: () => this.refresh() });
  /** Every row that there has been, so that half-typed text loses none. */
  private readonly known = new Map<string, NumberRow | ArrayRow>();
  private rows = new Map<string, NumberRow | ArrayRow>();
  private singles = new Set<string>();

  update(signature: Signature, accesses: Access[]): void {
    const { slots, singles } = guessForm(signature, accesses);
    this.singles = singles;
    this.rows = new Map(slots.map((slot) => [slot.path, this.rowFor(slot)]));
    showChildren(
      this.element,
      [...this.rows.values()].map(({ element }) => element),
    );
    this.refresh();
  }

  private rowFor(slot: Slot): NumberRow | ArrayRow {
    const key = `${slot.path} ${slot.label}`;
    const row =
      this.known.get(key) ??
      (slot.kind === "number" ? new NumberRow(slot) : new ArrayRow(slot, this));
    this.known.set(key, row);
    row.update(slot as never); // the label tells an array from a number
    return row;
  }

  numbers(): Map<string, string> {
    const numbers = new Map<string, string>();
    for (const [path, row] of this.rows) {
      if (row instanceof NumberRow) numbers.set(path, row.control.value.trim());
    }
    return numbers;
  }

  set(numbers: Map<string, string>): void {
    for (const [path, row] of this.rows) {
      if (row instanceof NumberRow) row.control.value = numbers.get(path) ?? row.control.value;
    }
  }

  get arrays(): ArrayRow[] {
    return [...this.rows.values()].filter((row) => row instanceof ArrayRow);
  }

  refresh(): void {
    const numbers = this.numbers();
    for (const row of this.arrays) row.refresh(numbers);
  }

  async read(warnings: string[] = []): Promise<Settings> {
    if (this.rows.size > maxSlots) {
      throw new Error(
        `The arguments have more than ${exact(maxSlots)} fields, the limit of this form.`,
      );
    }
    const settings: Settings = {
      numbers: this.numbers(),
      arrays: new Map(),
      singles: this.singles,
    };
    for (const [path, row] of this.rows) {
      if (row instanceof ArrayRow)
        settings.arrays.set(path, await row.read(settings.numbers, warnings));
    }
    return settings;
  }
}
