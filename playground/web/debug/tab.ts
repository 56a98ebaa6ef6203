// The Debug tab: the lane debugger and the heat map. It is loaded when it is first opened.

import type { Extension } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import type { DebugTool } from "../call/session";
import { button, create } from "../dom";
import type { Editor } from "../editor/editor";
import type { Place } from "../protocol";
import { Backend, type Host } from "./backend";
import { Gutters } from "./gutters";
import { HeatMap } from "./heat";
import type { Point } from "./messages";
import { Picker } from "./picker";
import { Session } from "./session";
import type { Places } from "./wording";

export interface Surroundings extends Host {
  editor: Editor;
  showFile(name: string): void;
  /** Sets what the tab adds to the editor. */
  extend(extensions: Extension[]): void;
}

const introduction = [
  "Step through the program a line at a time, forwards or backwards, and see every variable in every lane.",
  "Click a pixel of the picture to start in the gang that drew it. Click beside a line number, or press F9, to set a breakpoint.",
  "In an ISPC program with no main or image, the debugger and the heat map run the call that the Call tab shows.",
  "The debugger also stops at any access that is out of bounds, and at any use of a value that was never set.",
];

export class DebugTab implements Places {
  readonly element = create("div", { className: "debug" });
  private readonly status = create("p", { id: "debug-status", role: "status" });
  private readonly guide = create("div", { className: "debug-guide" });
  private readonly halt = outlined("End", () => this.interrupt());
  private readonly heatButton = outlined("Heat map", () => this.turnHeat(!this.heat.isOn));
  /** It is shown once the Call tab has sent a call here, if the program can also run by itself. */
  private readonly subject = create(
    "select",
    { ariaLabel: "What to run", hidden: true },
    new Option("The program", "program"),
    new Option("The Call tab's call", "call"),
  );
  private readonly backend: Backend;
  private readonly gutters: Gutters;
  private readonly session: Session;
  private readonly heat: HeatMap;
  private readonly picker: Picker;
  private visible = false;
  private busy = false;
  /** Set from an edit until the page compiles it. */
  private outdated = false;

  constructor(private readonly page: Surroundings) {
    this.backend = new Backend(page);
    this.gutters = new Gutters(page.editor);
    this.session = new Session(this.backend, this.gutters, this, (text, busy) =>
      this.say(text, busy),
    );
    this.heat = new HeatMap(this.backend, this.gutters, this);
    this.picker = new Picker(page.runner, (point) => this.start(point));
    this.guide.append(...introduction.map((text) => create("p", {}, text)));
    this.subject.onchange = () => {
      this.setSubject(this.subject.value === "call");
      void this.heat.measure();
    };
    this.heatButton.classList.add("push");
    const bar = create(
      "div",
      { className: "debug-bar" },
      this.subject,
      outlined("Debug from the start", () => this.start()),
      this.picker.form,
      this.halt,
      this.heatButton,
    );
    this.element.append(bar, this.status, this.guide, this.session.element, this.heat.element);
    window.addEventListener("keydown", (event) => this.press(event), true);
    this.backend.update();
    this.turnHeat(false);
    this.say("");
  }

  setVisible(visible: boolean): void {
    // The Call tab's form may have changed.
    if (visible && !this.visible && this.heat.isOfCall) void this.heat.measure();
    this.visible = visible;
    this.arrange();
  }

  /** Starts the debugger or the heat map on the call in the Call tab's form. */
  startCall(tool: DebugTool, hasRunPlan: boolean): void {
    this.subject.hidden = !hasRunPlan;
    this.setSubject(hasRunPlan);
    this.turnHeat(tool === "heat map");
    if (tool === "debugger") this.start();
  }

  /** The page is compiling a program, which may be the same one as before. */
  compiling(): void {
    const changed = this.backend.update();
    if (changed) this.retire();
    if (changed || this.outdated) void this.heat.measure();
    this.outdated = false;
  }

  edited(update: ViewUpdate): void {
    this.gutters.follow(update);
    this.outdated = true;
    // The editor cannot be changed from inside its own update.
    queueMicrotask(() => {
      this.retire();
      this.heat.forget("Measuring…");
    });
  }

  stop(): void {
    this.heat.stop();
    if (this.busy) this.interrupt();
  }

  /** Forgets all about one program, before the next is opened. */
  clear(): void {
    this.gutters.clearBreakpoints();
    this.turnHeat(false);
    this.setSubject(false);
    this.subject.hidden = true;
  }

  label({ file, line }: Place): string {
    return file === this.page.request().main ? `line ${line}` : `line ${line} of ${file}`;
  }

  reveal({ file = "", line = 1 }: Place): void {
    const { editor } = this.page;
    if (file !== editor.name) this.page.showFile(file);
    // By the next microtask the file is in view. Scrolling it alone leaves a narrow page where it is.
    queueMicrotask(() => {
      const { view } = editor;
      if (file !== editor.name || line > view.state.doc.lines) return;
      const { top, height } = view.lineBlockAt(view.state.doc.line(line).from);
      const { scrollTop, clientHeight } = view.scrollDOM;
      const inSight = top >= scrollTop + height && top + 3 * height <= scrollTop + clientHeight;
      if (!inSight) view.scrollDOM.scrollTop = top - clientHeight / 3;
    });
  }

  private setSubject(isCall: boolean): void {
    this.backend.prefersCall = isCall;
    this.subject.value = isCall ? "call" : "program";
    this.end("");
  }

  private start(point?: Point): void {
    if (!point) this.picker.unmark();
    else if (this.backend.prefersCall) this.setSubject(false);
    this.page.pause();
    this.session.start(point);
  }

  private retire(): void {
    if (this.session.isOpen) this.end("The program has changed, so debugging has ended.");
  }

  private end(why: string): void {
    this.session.end();
    this.picker.unmark();
    this.say(why);
  }

  private interrupt(): void {
    if (this.busy && this.session.pause()) this.halt.textContent = "End";
    else this.end("");
  }

  private turnHeat(on: boolean): void {
    this.heatButton.ariaPressed = String(on);
    this.heat.turn(on);
    this.arrange();
  }

  private say(text: string, busy = false): void {
    this.status.textContent = text;
    this.busy = busy;
    this.halt.textContent = busy && !this.session.element.hidden ? "Pause" : "End";
    this.arrange();
  }

  private arrange(): void {
    const { gutters, visible, heat, session } = this;
    this.halt.hidden = !session.isOpen;
    this.guide.hidden = session.isOpen || heat.isOn;
    this.picker.offer(visible);
    this.page.extend([
      ...(visible || session.isOpen ? [gutters.stepping] : []),
      ...(heat.isOn ? [gutters.heatMap] : []),
    ]);
  }

  private press(event: KeyboardEvent): void {
    if (!this.visible || event.ctrlKey || event.metaKey) return;
    if (event.key === "F9") {
      this.status.textContent = this.gutters.toggle() ? "Breakpoint set." : "Breakpoint removed.";
    } else if (!this.session.press(event)) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}

function outlined(label: string, onclick: () => void): HTMLButtonElement {
  return button(label, onclick, { className: "outlined" });
}
