// Picks a pixel: by a click on the image, or by its coordinates.

import { create } from "../dom";
import type { Runner } from "../runner/runner";
import type { Point } from "./messages";

export class Picker {
  private readonly x = coordinate("Pixel x");
  private readonly y = coordinate("Pixel y");
  readonly form = create(
    "form",
    { className: "debug-pixel" },
    create("button", { className: "outlined" }, "Debug pixel"),
    this.x,
    this.y,
  );
  private readonly mark = create("span", { hidden: true });
  /** It lies over the image, so that a program which reads the mouse does not get the click. */
  private readonly cover = create("div", { id: "pixel-picker" }, this.mark);

  constructor(
    private readonly runner: Runner,
    private readonly onPick: (point: Point) => void,
  ) {
    this.cover.title = "Click a pixel to debug the gang that drew it";
    this.cover.onclick = ({ clientX, clientY }) => {
      const box = this.cover.getBoundingClientRect();
      const { width, height } = runner.size;
      this.pick(((clientX - box.x) * width) / box.width, ((clientY - box.y) * height) / box.height);
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.pick(this.x.valueAsNumber, this.y.valueAsNumber);
    };
  }

  offer(offered: boolean): void {
    if (!offered) this.cover.remove();
    else if (!this.cover.isConnected) document.querySelector(".canvas-host")?.append(this.cover);
  }

  unmark(): void {
    this.mark.hidden = true;
  }

  private pick(wantedX: number, wantedY: number): void {
    const { width, height } = this.runner.size;
    const within = (wanted: number, size: number) =>
      Math.max(Math.min(Math.floor(Number.isNaN(wanted) ? size / 2 : wanted), size - 1), 0);
    const [x, y] = [within(wantedX, width), within(wantedY, height)];
    this.x.valueAsNumber = x;
    this.y.valueAsNumber = y;
    this.mark.hidden = false;
    this.mark.style.left = `${(100 * (x + 0.5)) / width}%`;
    this.mark.style.top = `${(100 * (y + 0.5)) / height}%`;
    this.onPick({ x, y });
  }
}

function coordinate(ariaLabel: string): HTMLInputElement {
  const placeholder = ariaLabel.slice(-1);
  return create("input", {
    type: "number",
    min: "0",
    ariaLabel,
    placeholder,
    className: "outlined",
  });
}
