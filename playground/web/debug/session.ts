// One debugging session: its buttons, its call stack and its grid. The program is in a worker.

import { button, create } from "../dom";
import { capitalize, exact } from "../wording";
import { type Backend, loadDebugger } from "./backend";
import { DebugClient } from "./client";
import { Grid } from "./grid";
import type { Gutters } from "./gutters";
import type { Command, Launch, Point, View } from "./messages";
import { type Places, placeLink } from "./wording";

/** Each move with its label, its name and its key. With Alt, the key moves backwards. */
const moves = [
  ["into", "Into", "Step into", "F11"],
  ["over", "Over", "Step over", "F10"],
  ["out", "Out", "Step out", "Shift+F11"],
  ["continue", "Continue", "Continue", "F8"],
] as const;

/** A move that takes longer than this says that it is running. */
const quietMilliseconds = 300;

export class Session {
  readonly element = create("div", { className: "debug-session", hidden: true });
  private readonly slider = create("input", { type: "range", ariaLabel: "Step" });
  private readonly stack = create("nav", { className: "debug-stack", ariaLabel: "Calls" });
  private readonly mistake = create("div", { id: "debug-mistake", role: "alert", hidden: true });
  private readonly output = create("pre", { id: "debug-output", tabIndex: 0, role: "log" });
  private readonly grid: Grid;
  private readonly client = new DebugClient();

  /** Stands for the present session, so that a response for an earlier one can be dropped. */
  private token?: object;
  /** The commands that have been given, which run in order. */
  private queue: Promise<void> = Promise.resolve();
  private pausing = false;
  private point?: Point;
  private frame = 0;
  private sought = 0;
  private readonly toggled = new Set<string>();

  constructor(
    private readonly backend: Backend,
    private readonly gutters: Gutters,
    private readonly places: Places,
    /** `busy` says that there is something to pause or stop. */
    private readonly say: (status: string, busy?: boolean) => void,
  ) {
    this.grid = new Grid(places, (path) => {
      if (!this.toggled.delete(path)) this.toggled.add(path);
      this.command({});
    });
    this.output.ariaLabel = "Printed so far";
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    const controls = create(
      "div",
      { className: "debug-bar", role: "group", ariaLabel: "Stepping" },
      ...moves.map((move) => this.moveButton(move, true)).reverse(),
      this.slider,
      ...moves.map((move) => this.moveButton(move, false)),
    );
    const { element, legend } = this.grid;
    this.element.append(controls, this.mistake, this.stack, element, legend, this.output);
  }

  get isOpen(): boolean {
    return this.token !== undefined;
  }

  /** Starts at the top of the program, or in the gang that draws a pixel. */
  start(point?: Point): void {
    this.end();
    this.token = {};
    this.point = point;
    this.frame = 0;
    this.say(point ? "Finding the gang…" : "Starting…", true);
    this.queue = Promise.resolve();
    this.enqueue(async (isCurrent) => {
      const launch = await this.prepare(point);
      return isCurrent() ? this.client.send<View>(launch) : undefined;
    });
  }

  end(): void {
    this.token = undefined;
    this.client.abort();
    this.element.hidden = true;
    this.gutters.showCurrent(undefined);
    this.grid.forget();
  }

  /** Ends a move where it has got to. It reports false if that cannot be done, or has been tried. */
  pause(): boolean {
    const can = !this.element.hidden && !this.pausing;
    this.pausing = true;
    return can;
  }

  /** Reports whether the key is one of the session's. */
  press({ key, shiftKey, altKey }: KeyboardEvent): boolean {
    const found = moves.find((move) => move[3] === (shiftKey ? `Shift+${key}` : key));
    if (found && this.isOpen) this.command({ move: found[0], backward: altKey });
    return found !== undefined && this.isOpen;
  }

  private async prepare(point?: Point): Promise<Launch> {
    const { backend } = this;
    const [module, { report, plan }, counted] = await Promise.all([
      loadDebugger(),
      backend.build("steps"),
      point && backend.counting(),
    ]);
    const scene = await backend.scene(plan, !point);
    if (!scene) throw new Error("The program has nothing to run.");
    const pixel = point && counted && { ...point, counting: counted.counting };
    return { kind: "launch", debugger: module, program: report, scene, pixel };
  }

  private seek(step: number): void {
    this.sought = step;
    this.command({ move: "seek" });
  }

  private command(command: Command): void {
    this.enqueue(async () => {
      // A slider that is being dragged requests more stops than can be drawn.
      if (command.move === "seek") command.to = this.sought;
      if (command.move) this.frame = 0;
      return this.send(command);
    });
  }

  private send(command: Command): Promise<View> {
    const { frame, toggled, gutters } = this;
    const shown = { frame, toggled: [...toggled], breakpoints: gutters.listBreakpoints() };
    return this.client.send({ kind: "command", command: { ...command, ...shown } });
  }

  private enqueue(begin: (isCurrent: () => boolean) => Promise<View | undefined>): void {
    const { token } = this;
    const isCurrent = () => token === this.token;
    const carryOut = async () => {
      if (!isCurrent()) return;
      this.pausing = false;
      // A loop with no statement in it never responds, and can only be stopped.
      const timer = setTimeout(
        () => isCurrent() && !this.element.hidden && this.say("Running…", true),
        quietMilliseconds,
      );
      let view = await begin(isCurrent).finally(() => clearTimeout(timer));
      while (view?.running && isCurrent()) {
        const doing = this.element.hidden ? "Running up to the pixel" : "Running";
        this.say(`${doing}: ${exact(view.last + 1)} steps…`, true);
        view = await this.send({ move: this.pausing ? "pause" : "wait" });
      }
      if (view && isCurrent()) this.show(view);
    };
    this.queue = this.queue.then(carryOut).catch((error: Error) => {
      if (!isCurrent()) return;
      this.end();
      this.say(error.message);
    });
  }

  private show(view: View): void {
    const { stack, mistake, step, first, last } = view;
    if (!stack) throw new Error(mistake?.text ?? "The program runs no statement.");
    if (this.point && !view.pixel && !mistake) {
      throw new Error("The gang was not found: the pixel comes out differently on each run.");
    }
    this.element.hidden = false;
    const shown = stack[this.frame] ?? stack[0];
    this.grid.show(view, `${stack.length - this.frame} ${shown?.function}`);
    this.showStack(view);
    this.showFinding(view);
    Object.assign(this.slider, { min: first, max: last });
    if (!this.slider.matches(":active")) this.slider.valueAsNumber = step;
    this.output.hidden = view.output === "";
    this.output.textContent = view.output;
    this.output.scrollTop = this.output.scrollHeight;

    const place = shown?.place ?? {};
    this.gutters.showCurrent(place, mistake?.kind === "error" ? "cm-next cm-wrong" : "cm-next");
    this.places.reveal(place);
    const idle = (view.idle ?? []).flatMap(({ lanes }) => lanes ?? []).length;
    const where = `${mistake ? "At" : "Before"} ${this.places.label(stack[0]?.place ?? {})}`;
    const end = view.ended && step === last ? " The program ends here." : "";
    this.say(`${where}: ${view.lanes - idle} of ${view.lanes} lanes on.${end}`);
  }

  private showStack({ stack, pixel }: View): void {
    const hadFocus = this.stack.contains(document.activeElement);
    const calls = (stack ?? []).map((call, frame) => {
      const onclick = () => {
        this.frame = frame;
        this.command({});
      };
      const ariaCurrent = String(frame === this.frame);
      const title = `Show its variables, at ${this.places.label(call.place)}`;
      return button(call.function, onclick, { ariaCurrent, title });
    });
    this.stack.replaceChildren(...[...calls].reverse());
    if (pixel && this.point) {
      const onclick = () => this.seek(pixel.step);
      const label = `Go to the write of pixel ${this.point.x}, ${this.point.y}`;
      this.stack.append(button(label, onclick, { className: "link push" }));
    }
    if (hadFocus) calls[this.frame]?.focus();
  }

  private showFinding({ mistake }: View): void {
    this.mistake.hidden = !mistake;
    if (!mistake) return;
    this.mistake.className = mistake.kind === "error" ? "alert" : "alert calm";
    const place = placeLink(this.places, mistake.place);
    this.mistake.replaceChildren(place, " ", capitalize(mistake.text));
  }

  private moveButton([move, label, name, key]: (typeof moves)[number], backward: boolean) {
    const ariaLabel = backward ? `${name} backwards` : name;
    const goal = move === "continue" ? ", to a breakpoint or a mistake" : "";
    const title = `${ariaLabel}${goal} (${backward ? "Alt+" : ""}${key})`;
    const onclick = () => this.command({ move, backward });
    const className = backward ? "backward" : "forward outlined";
    return button(label, onclick, { ariaLabel, title, className });
  }
}
