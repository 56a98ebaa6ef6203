// The mouse and the keys, as a Slang program sees them through its image.

import type { Input } from "../protocol";

export class Devices {
  private inputs: Input[] = [];
  private mouse?: { at: [number, number]; pressedAt: [number, number] };
  /** The button, under the name "mouse", and each key's code with its value. */
  private readonly held = new Map<string, string>();
  /** What has gone down since the last frame, so that a tap between two frames is not lost. */
  private readonly tapped = new Map<string, string>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly changed: () => void,
  ) {
    canvas.onpointerdown = (event) => {
      if (event.button !== 0 || !this.hasInput("mouse")) return;
      canvas.setPointerCapture(event.pointerId);
      this.mouse = { at: this.pixelOf(event), pressedAt: this.pixelOf(event) };
      this.press("mouse");
    };
    canvas.onpointermove = (event) => {
      if (!this.mouse || !this.held.has("mouse")) return;
      this.mouse.at = this.pixelOf(event);
      changed();
    };
    canvas.onlostpointercapture = () => this.release("mouse");
    canvas.onkeydown = (event) => {
      if (!this.inputs.some(({ key }) => key === event.code || key === event.key)) return;
      if (event.key !== "Tab") event.preventDefault();
      this.press(event.code, event.key);
    };
    canvas.onkeyup = (event) => this.release(event.code);
    canvas.onblur = () => {
      for (const code of this.held.keys()) this.release(code);
    };
  }

  listenFor(inputs: Input[]): void {
    this.inputs = inputs;
    this.canvas.classList.toggle("pointed", this.hasInput("mouse"));
    if (this.hasInput("key")) this.canvas.tabIndex = 0;
    else this.canvas.removeAttribute("tabindex");
  }

  forget(): void {
    this.mouse = undefined;
    this.held.clear();
    this.tapped.clear();
  }

  /** Adds the values for one frame. It reports whether the next frame's will differ. */
  read(values: Map<string, number[]>): boolean {
    const down = new Set([...this.held, ...this.tapped].flat());
    for (const { name, kind, key = "" } of this.inputs) {
      if (kind === "key") values.set(name, [Number(down.has(key))]);
      if (kind === "mouse" && this.mouse) {
        const [x, y] = this.mouse.pressedAt;
        values.set(name, [...this.mouse.at, down.has("mouse") ? -x : x, -y]);
      }
    }
    const released = [...this.tapped.keys()].some((code) => !this.held.has(code));
    this.tapped.clear();
    return released;
  }

  private hasInput(kind: Input["kind"]): boolean {
    return this.inputs.some((input) => input.kind === kind);
  }

  private press(code: string, value = code): void {
    this.held.set(code, value);
    this.tapped.set(code, value);
    this.changed();
  }

  private release(code: string): void {
    if (this.held.delete(code)) this.changed();
  }

  private pixelOf({ offsetX, offsetY }: PointerEvent): [number, number] {
    const { width, height, clientWidth, clientHeight } = this.canvas;
    return [(offsetX * width) / clientWidth, (offsetY * height) / clientHeight];
  }
}
