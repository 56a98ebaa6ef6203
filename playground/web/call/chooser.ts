// The controls through which a visitor gives an array, a buffer or a texture a file of their own.

import { button, create } from "../dom";
import { hint, offer } from "./controls";
import type { Contents, Destination } from "./messages";
import { order } from "./session";

const maxFileBytes = 64 << 20;

export class Chooser {
  private readonly picker = create("input", { type: "file", hidden: true });
  private readonly pick = button("File…", () => this.picker.click(), { className: "outlined" });
  private readonly remove = button("", () => this.forget(), {
    className: "icon close",
    hidden: true,
  });
  private readonly readings = create("select", { hidden: true });
  private readonly summary = hint();
  private readonly failure = create("span", { className: "failure", role: "alert" });
  private readonly warning = create("span", { className: "warning" });
  readonly element = create("span", { className: "chooser" });

  /** `reading` is set once the user has selected one. */
  private chosen?: { file: File; reading?: string };
  /** The file as it was last read, under a description of its destination. */
  private read?: { key: string; contents: Promise<Contents> };
  private reading?: AbortController;
  private shownReading = "";

  /** `changed` gets the contents of a new file, or nothing if the file has been removed. */
  constructor(
    private readonly destination: () => Destination,
    private readonly changed: (contents?: Contents) => void,
    name: string,
  ) {
    this.pick.ariaLabel = `File for ${name}`;
    this.remove.ariaLabel = `Remove the file of ${name}`;
    this.readings.ariaLabel = `How to read the file of ${name}`;
    this.readings.onchange = () => void this.take(this.chosen?.file, this.readings.value);
    this.picker.onchange = () => {
      void this.take(this.picker.files?.[0]);
      this.picker.value = ""; // so that choosing the same file again is a change
    };
    const { picker, pick, summary, readings, remove, warning, failure } = this;
    this.element.append(picker, pick, summary, readings, remove, warning, failure);
  }

  /** Takes the files that are dropped on an element. */
  listenOn(target: HTMLElement): void {
    target.dataset.takesFiles = "";
    target.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      target.classList.add("dropping");
    };
    target.ondragleave = () => target.classList.remove("dropping");
    target.ondrop = (event) => {
      const files = event.dataTransfer?.files ?? [];
      if (files.length === 0) return;
      event.preventDefault();
      target.classList.remove("dropping");
      if (files.length === 1) void this.take(files[0]);
      else this.failure.textContent = "Drop one file at a time.";
    };
  }

  /** Reads the file again only if an edit has changed the type that it fills. */
  contents(): Promise<Contents> | undefined {
    if (!this.chosen) return undefined;
    const destination = this.destination();
    const key = keyOf(destination);
    if (this.read?.key !== key) {
      const read = { key, contents: order("read", { ...this.chosen, destination }) };
      this.read = read;
      // The caller reports a failure.
      read.contents.then((contents) => this.read === read && this.show(contents)).catch(() => {});
    }
    return this.read.contents;
  }

  /** A file that cannot be used leaves the last one in place. */
  private async take(given?: File, reading?: string): Promise<void> {
    if (!given) return;
    this.reading?.abort();
    this.reading = new AbortController();
    const { signal } = this.reading;
    this.failure.textContent = "";
    this.pick.textContent = "Reading…";
    try {
      const [file, destination] = [await copyOf(given), this.destination()];
      const contents = await order("read", { file, destination, reading }, signal);
      this.chosen = { file, reading };
      this.read = { key: keyOf(destination), contents: Promise.resolve(contents) };
      this.show(contents);
      this.changed(contents);
    } catch (error) {
      if (signal.aborted) return;
      this.failure.textContent = (error as Error).message;
      this.readings.value = this.shownReading;
    }
    this.pick.textContent = "File…";
  }

  private forget(): void {
    this.chosen = this.read = undefined;
    this.failure.textContent = "";
    this.show();
    this.changed();
    this.pick.focus();
  }

  private show(contents?: Contents): void {
    const { readings = [], reading = "", summary, warning = "" } = contents ?? {};
    this.shownReading = reading;
    this.warning.textContent = warning;
    this.summary.textContent = contents ? `${this.chosen?.file.name}: ${summary}` : "";
    offer(this.readings, readings, reading);
    this.readings.hidden = readings.length === 0;
    this.remove.hidden = !contents;
  }
}

const keyOf = ({ element, texture }: Destination) => JSON.stringify([element, !texture]);

/** A browser refuses to read a file again once it has changed on the disk. */
async function copyOf(file: File): Promise<File> {
  if (file.size > maxFileBytes) throw new Error(`${file.name} is over the limit of 64 MiB.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} could not be read. Is it a directory?`);
  });
  return new File([bytes], file.name);
}
