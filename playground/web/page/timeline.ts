// The time slider and the frame time. They change every frame, which is too often for vugu.

import { create } from "../dom";

const sliderSeconds = 60;
/** Frame times are averaged over this long, so that the figure can be read. */
const averageMilliseconds = 400;

export class Timeline {
  private readonly clock = create("span", { id: "time" }, "0.0 s");
  private readonly slider = create("input", { type: "range", ariaLabel: "Time in seconds" });
  private readonly figure = new Text("– ms");
  private readonly unit = create("span", { className: "per-frame" }, "/frame");
  private readonly frameTime = create(
    "span",
    { id: "frame-time", title: "How long the program takes over one frame" },
    this.figure,
    this.unit,
  );
  readonly element = create(
    "div",
    { className: "timeline" },
    this.clock,
    this.slider,
    this.frameTime,
  );
  private dragging = false;
  private sample = { frames: 0, milliseconds: 0, shownAt: -Infinity };

  constructor(seek: (time: number) => void) {
    Object.assign(this.slider, { max: sliderSeconds, step: 0.1, value: 0 });
    this.slider.oninput = () => seek(this.slider.valueAsNumber);
    this.slider.onpointerdown = () => {
      this.dragging = true;
    };
    this.slider.onpointerup = this.slider.onpointercancel = () => {
      this.dragging = false;
    };
  }

  /** Starts a new average, for a new program. */
  forgetFrames(): void {
    this.sample = { frames: 0, milliseconds: 0, shownAt: -Infinity };
  }

  show(time: number, milliseconds: number, threads: number): void {
    this.clock.textContent = `${time.toFixed(1)} s`;
    if (!this.dragging) {
      this.slider.max = String(Math.max(Math.ceil(time / sliderSeconds), 1) * sliderSeconds);
      this.slider.valueAsNumber = time;
    }
    this.sample.frames++;
    this.sample.milliseconds += milliseconds;
    const now = performance.now();
    if (now - this.sample.shownAt < averageMilliseconds) return;
    const mean = this.sample.milliseconds / this.sample.frames;
    this.unit.textContent = threads > 1 ? `/frame on ${threads} threads` : "/frame";
    this.figure.data = `${mean.toFixed(1)} ms`;
    this.sample = { frames: 0, milliseconds: 0, shownAt: now };
  }
}
