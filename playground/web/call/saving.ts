// The buttons that save a call's results as files.

import { button, create } from "../dom";
import { download } from "../page/files";
import type { Exported, Output } from "./messages";
import { order } from "./session";

/** A worker encodes the file, which can take seconds. */
export function createSaveButton(
  name: string,
  format: Exported["format"],
  getContents: () => Exported,
) {
  const failure = create("span", { className: "failure", role: "alert" });
  const save = async () => {
    [control.disabled, failure.textContent] = [true, ""];
    try {
      download(`${name}.${format}`, await order("export", getContents()));
    } catch (error) {
      failure.textContent = `${name}.${format} could not be saved: ${(error as Error).message}`;
    }
    control.disabled = false;
  };
  const control = button(`Save ${format.toUpperCase()}`, () => void save(), {
    ariaLabel: `Save ${format.toUpperCase()} of ${name}`,
  });
  return [control, failure];
}

export function createArraySaveButtons(output: Output): HTMLElement[] {
  const { name, bytes } = output;
  return [
    ...createSaveButton(name, "csv", () => ({ format: "csv", output })),
    button("Save bytes", () => download(`${name}.bin`, bytes.slice()), {
      ariaLabel: `Save bytes of ${name}`,
    }),
  ];
}
