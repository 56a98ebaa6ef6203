// The Call tab: calls an ISPC function from a form, or runs a Slang program on the visitor's files.

import { button, create, showChildren } from "../dom";
import { isSlang } from "../editor/rules";
import type { Region } from "../protocol";
import { counted } from "../wording";
import { Activity } from "./activity";
import { offer } from "./controls";
import { Form } from "./form";
import type { BoundsJob, Task } from "./messages";
import { RegionList } from "./regions";
import { Results } from "./results";
import { type Build, type DebugTool, type Host, order } from "./session";

const boundsTimeoutSeconds = 5;

const notes = {
  call: "An array's size can be a formula of the other arguments. To use your own picture, CSV or raw data, drop the file on an array's row.",
  compute:
    "Drop a picture, CSV or raw data on a row, and the program runs with it in place of the usual contents.",
  noExports: "Mark a function export, and it can be called from here.",
  noPlan:
    "The program's buffers and textures will be listed here once it has something to run: see the Output tab.",
};

export class CallTab {
  private readonly activity = new Activity();
  private readonly functions = create("select", { ariaLabel: "Function" });
  private readonly debugButtons = create(
    "span",
    { className: "line push" },
    this.createDebugButton("Debug", "debugger"),
    this.createDebugButton("Heat map", "heat map"),
  );
  private readonly fields = create("div", {});
  private readonly note = create("p", { className: "hint" });
  private readonly results = new Results();
  private readonly forms = new Map<string, Form>();
  private readonly regions: RegionList;
  private readonly form: HTMLFormElement;
  readonly element: HTMLElement;

  /** The visitor has called the function in the form, or changed it. */
  inUse = false;

  private build?: Build;
  /** The function that has been called, and so is called again after each edit. */
  private following?: string;
  private lastCalled?: Build;

  /** `current` returns the program as it stands, and shows it here too. */
  constructor(
    private readonly host: Host,
    private readonly current: () => Promise<Build>,
  ) {
    const { button: callButton, stopButton, status, failure } = this.activity;
    this.regions = new RegionList(() => {
      host.runAgain();
      void this.call();
    });
    this.functions.onchange = () => {
      this.following = undefined;
      this.activity.reset();
      this.results.clear();
      this.showForm();
    };
    const commands = create(
      "div",
      { className: "line commands" },
      this.functions,
      callButton,
      stopButton,
      status,
      this.debugButtons,
    );
    this.form = create("form", { hidden: true }, commands, this.fields);
    this.form.oninput = () => {
      this.inUse = true;
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      void this.call().then(() => this.reveal());
    };
    this.element = create(
      "div",
      { className: "workbench" },
      this.form,
      this.note,
      failure,
      this.results.element,
    );
    // The page would open a file that misses its row as source text.
    this.element.ondragover = (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    this.element.ondrop = (event) => {
      if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
      event.preventDefault();
      failure.textContent = "Drop the file on the row of the array or buffer that it is for.";
    };
  }

  /** The function in the form. */
  get chosen(): string {
    return this.functions.value;
  }

  update(build: Build): void {
    this.build = build;
    const names = build.exports.map(({ name }) => name);
    const unplanned = names.find((name) => name !== build.plan?.main && name !== build.plan?.image);
    const choice = names.includes(this.chosen) ? this.chosen : unplanned;
    offer(this.functions, names, choice);
    this.showForm();
    if (this.following !== this.chosen) {
      this.following = undefined;
      this.activity.reset();
      this.results.clear();
    }
  }

  /** Calls the function again, if the visitor has called it and the program has changed since. */
  follow(): void {
    if (this.following !== undefined && this.lastCalled !== this.build) void this.call();
  }

  stop(): void {
    this.following = undefined;
    this.activity.stop();
  }

  fileFor(region: Region) {
    return this.regions.fileFor(region);
  }

  /** The call in the form, or one frame of a Slang program, for a build of any number of lanes. */
  async task({ exports, plan }: Build, name: string, warnings: string[] = []): Promise<Task> {
    if (plan?.compute) {
      const resources = await this.host.resources(plan.compute);
      return { kind: "compute", plan: plan.compute, resources, frame: this.host.frame() };
    }
    const signature = exports.find((candidate) => candidate.name === name);
    const settings = await this.forms.get(name)?.read(warnings);
    if (!signature || !settings) throw new Error(`The program does not export ${name}.`);
    return { kind: "call", signature, settings };
  }

  private createDebugButton(label: string, tool: DebugTool): HTMLElement {
    const onclick = () => this.host.debugCall(tool, this.build?.plan !== undefined);
    return button(label, onclick, { className: "outlined", title: `Run this call in the ${tool}` });
  }

  private showForm(): void {
    if (!this.build) return;
    const { exports, plan, request, bounds } = this.build;
    const signature = exports.find(({ name }) => name === this.chosen);
    this.form.hidden = !signature && !plan?.compute;
    this.functions.hidden = this.debugButtons.hidden = !signature;
    this.activity.button.textContent = signature ? "Call" : "Run once";
    this.note.textContent = isSlang(request.main) ? notes.noPlan : notes.noExports;
    if (signature) {
      const form = this.forms.get(signature.name) ?? new Form();
      this.forms.set(signature.name, form);
      form.update(signature, bounds?.accesses[signature.name] ?? []);
      this.showFields(form.element, notes.call);
    } else if (plan?.compute) {
      this.regions.update(plan.compute.regions);
      this.showFields(this.regions.element, notes.compute);
    }
  }

  private showFields(fields: HTMLElement, noteOnFiles: string): void {
    showChildren(this.fields, [fields]);
    const takesFiles = fields.querySelector(".chooser") !== null;
    this.note.textContent = takesFiles ? noteOnFiles : "";
    this.element.toggleAttribute("data-takes-files", takesFiles);
  }

  /** A long form pushes the outcome out of sight. */
  private reveal(): void {
    const { failure } = this.activity;
    const outcome = failure.textContent ? failure : this.results.first;
    if (this.form.contains(document.activeElement)) outcome?.scrollIntoView({ block: "nearest" });
  }

  private call(): Promise<void> {
    this.following = this.chosen;
    this.inUse = true;
    return this.activity.start(async (signal) => {
      const { failure, lanes, isOutOfBounds } = await this.run(signal).catch((error) => {
        if (!signal.aborted) this.results.clear();
        throw error;
      });
      if (failure) throw new Error(failure);
      return `Finished, at ${counted(lanes, "lane")}${isOutOfBounds ? ", with out-of-bounds accesses" : ""}`;
    });
  }

  private async run(signal: AbortSignal) {
    const build = await this.current();
    this.lastCalled = build;
    const { module, lines, request } = build;
    const warnings: string[] = [];
    const task = await this.task(build, this.chosen, warnings);
    const job = { lanes: request.lanes ?? 0, module, lines, task };
    signal.throwIfAborted();
    this.results.begin();
    const outcome = await order("call", job, signal, (text) => this.results.print(text));
    this.results.show({ ...outcome, warnings: [...outcome.warnings, ...warnings] });
    const isOutOfBounds = task.kind === "call" && (await this.checkBounds(build, task, signal));
    return { ...job, ...outcome, isOutOfBounds };
  }

  /** Repeats a call with bounds checks, and reports whether an access was out of bounds. */
  private async checkBounds({ bounds }: Build, task: BoundsJob["task"], signal: AbortSignal) {
    let isOutOfBounds = false;
    const report = (text: string) => {
      isOutOfBounds = true;
      this.results.warn(text);
    };
    try {
      if (!bounds) throw new Error("The compiler could not add the checks.");
      const job = { module: bounds.module, sites: bounds.sites ?? [], task };
      const timeout = AbortSignal.timeout(1000 * boundsTimeoutSeconds);
      await order("check", job, AbortSignal.any([signal, timeout]), report);
    } catch (error) {
      signal.throwIfAborted();
      const { name, message } = error as Error;
      const reason =
        name === "TimeoutError" ? `That takes over ${boundsTimeoutSeconds} seconds.` : message;
      this.results.warn(`Not all accesses were checked against their bounds. ${reason}`);
    }
    return isOutOfBounds;
  }
}
