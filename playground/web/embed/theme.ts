// Light or dark. Sites switch in many ways, but in all of them a dark page has light text.

/** `frame` inherits the page's color, and embed.css gives it a transition so that a change is heard. */
export function followTheme(frame: HTMLElement): void {
  // A canvas turns a color of any notation into bytes.
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const update = () => {
    if (!canvas) return;
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = getComputedStyle(frame).color;
    canvas.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
    frame.classList.toggle("dark", 0.3 * red + 0.6 * green + 0.1 * blue > 135);
  };
  frame.ontransitionend = update;
  // This is heard before the first paint, and when an embed in a closed section is shown.
  new ResizeObserver(update).observe(frame);
}
