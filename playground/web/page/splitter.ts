// A handle between two panes. It sets the CSS variable --columns or --rows to the first pane's
// percentage. Until it is moved, the style sheet decides.

import { deleteStored, readStored, store } from "./storage";

const [least, most] = [15, 85];
const keySteps: Record<string, number> = {
  ArrowLeft: -2,
  ArrowUp: -2,
  ArrowRight: 2,
  ArrowDown: 2,
  Home: -100,
  End: 100,
};

export function createSplitter(axis: "columns" | "rows", label: string): HTMLElement {
  const key = `lanewise.split.${axis}`;
  const { style } = document.documentElement;
  const handle = document.createElement("div");
  Object.assign(handle, {
    className: "splitter",
    tabIndex: 0,
    role: "separator",
    ariaLabel: label,
    ariaOrientation: axis === "columns" ? "vertical" : "horizontal",
    ariaValueMin: least,
    ariaValueMax: most,
    ariaValueNow: 50,
  });

  const percentAt = (point: { x: number; y: number }) => {
    const area = handle.closest(".panes")?.getBoundingClientRect() ?? new DOMRect();
    const share =
      axis === "columns" ? (point.x - area.x) / area.width : (point.y - area.y) / area.height;
    return 100 * share;
  };
  const present = () =>
    Math.round(percentAt(handle.parentElement?.getBoundingClientRect() ?? new DOMRect()));
  const move = (requested: number) => {
    const percent = Math.min(Math.max(requested, least), most);
    handle.ariaValueNow = percent.toFixed(0);
    style.setProperty(`--${axis}`, String(percent));
    store(key, String(percent));
  };
  const stored = Number(readStored(key));
  if (stored) move(stored);

  handle.onfocus = () => {
    handle.ariaValueNow = String(present());
  };
  handle.onpointerdown = (event) => {
    event.preventDefault(); // a drag selects no text
    handle.setPointerCapture(event.pointerId);
  };
  handle.onpointermove = (event) => {
    if (handle.hasPointerCapture(event.pointerId)) move(percentAt(event));
  };
  handle.ondblclick = () => {
    style.removeProperty(`--${axis}`);
    deleteStored(key);
  };
  handle.onkeydown = (event) => {
    const step = keySteps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    move(present() + step);
  };
  return handle;
}
