// The sliders and color pickers that a Slang program requests. They change too often for vugu.

import { create, showChildren } from "../dom";
import type { Input } from "../protocol";

/** The values of the controls that the user has set, by name. */
export type ControlValues = Record<string, number[]>;

interface Control {
  element: HTMLElement;
  input: Input;
  /** It is undefined while the declaration's default applies. */
  userValue?: number[];
}

export class Controls {
  readonly element = create("div", {
    id: "controls",
    role: "group",
    ariaLabel: "The program's controls",
    hidden: true,
  });
  /** By the declaration that made each, so that an edit elsewhere leaves its value alone. */
  private controls = new Map<string, Control>();
  private readonly hint = create("p", { className: "hint" });
  /** The values that `restore` was given, until a program's controls are shown. */
  private readonly pendingValues = new Map<string, unknown>();
  /** Called when the user releases a control, and when an edit removes one that the user has set. */
  onCommit?: (values: ControlValues) => void;

  constructor(changed: () => void) {
    this.element.oninput = changed;
    this.element.onchange = () => this.onCommit?.(this.getUserValues());
  }

  /** Sets the initial values of the controls that are created next. Invalid values are ignored. */
  restore(values: object): void {
    for (const [name, value] of Object.entries(values)) this.pendingValues.set(name, value);
  }

  /** Removes the controls, before another program is shown. */
  clear(): void {
    this.controls.clear();
    this.pendingValues.clear();
    this.show([]);
  }

  show(inputs: Input[]): void {
    const earlier = this.controls;
    this.controls = new Map();
    for (const input of inputs) {
      if (input.kind !== "slider" && input.kind !== "color") continue;
      const key = JSON.stringify([input.name, input.default, input.min, input.max, input.scalar]);
      this.controls.set(key, earlier.get(key) ?? this.createControl(input));
    }
    if (inputs.length > 0) this.pendingValues.clear();
    const hasLostValue = [...earlier].some(
      ([key, old]) => old.userValue && !this.controls.has(key),
    );
    if (hasLostValue) this.onCommit?.(this.getUserValues());
    const keys = inputs.flatMap(({ key }) => key ?? []);
    this.hint.textContent = `Click the picture to use the ${keys.length > 1 ? "keys" : "key"} ${keys.join(", ")}.`;
    const children = [...this.controls.values()].map(({ element }) => element);
    if (keys.length > 0) children.push(this.hint);
    showChildren(this.element, children);
    this.element.hidden = children.length === 0;
  }

  setEnabled(isEnabled: boolean): void {
    for (const field of this.element.querySelectorAll("input")) field.disabled = !isEnabled;
  }

  read(): Map<string, number[]> {
    const controls = [...this.controls.values()];
    return new Map(
      controls.map(({ input, userValue }) => [input.name, userValue ?? input.default]),
    );
  }

  getUserValues(): ControlValues {
    const entries = [...this.controls.values()].map(({ input, userValue }) => [
      input.name,
      userValue,
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value));
  }

  private createControl(input: Input): Control {
    const value = this.pendingValues.get(input.name);
    const isValid =
      Array.isArray(value) && value.length === input.default.length && value.every(Number.isFinite);
    const createKind = input.kind === "slider" ? createSlider : createColorPicker;
    return createKind(input, isValid ? value : undefined);
  }
}

function labelled(name: string, ...children: HTMLElement[]): HTMLElement {
  return create("label", {}, create("code", {}, name), ...children);
}

function createSlider(input: Input, restoredValue?: number[]): Control {
  const { name, scalar, min = 0, max = 0 } = input;
  const field = create("input", { type: "range", ariaLabel: name });
  const step = scalar.startsWith("float") ? "any" : 1;
  const [initial = 0] = restoredValue ?? input.default;
  Object.assign(field, { min, max, step, value: initial });
  const figure = create("span", {});
  const control: Control = { element: labelled(name, field, figure), input };
  const showValue = (value: number) => {
    figure.textContent = String(Number(value.toPrecision(Math.abs(value) < 1000 ? 3 : 10)));
  };
  const readField = () => {
    control.userValue = [field.valueAsNumber];
    showValue(field.valueAsNumber);
  };
  field.oninput = readField;
  // The default stands until the slider is moved, even if it lies outside the range.
  if (restoredValue) readField();
  else showValue(initial);
  return control;
}

function createColorPicker(input: Input, restoredValue?: number[]): Control {
  const toByte = (channel: number) => Math.round(255 * Math.min(Math.max(channel, 0), 1));
  const bytes = (restoredValue ?? input.default).map(toByte);
  const digits = bytes.map((byte) => byte.toString(16).padStart(2, "0"));
  const field = create("input", { type: "color", value: `#${digits.join("")}` });
  const control: Control = { element: labelled(input.name, field), input };
  const readField = () => {
    const channels = [1, 3, 5].map((index) => field.value.slice(index, index + 2));
    control.userValue = channels.map((hex) => Number.parseInt(hex, 16) / 255);
  };
  field.oninput = readField;
  if (restoredValue) readField();
  return control;
}
