// Three ways to look at an array: as a table, a plot or an image.

import { button, create, svg, tableHead, tableRow } from "../dom";
import { hint, textField } from "./controls";
import { type Column, Rows } from "./element";
import type { Envelope, Outcome } from "./messages";
import { isFloat, spell } from "./numbers";
import { createSaveButton } from "./saving";

export type Shown = Outcome["outputs"][number];

const pageRows = 10;
const maxTableColumns = 32;
const maxImageSide = 1024;

export function table({ name, element, bytes, before }: Shown): HTMLElement {
  const rows = new Rows(bytes, element);
  const columns = element.columns.slice(0, maxTableColumns);
  const earlier = before && columns.length === 1 ? new Rows(before, element) : undefined;
  const titles = earlier ? ["before", "after"] : columns.map((column) => column.name || "value");
  const body = create("tbody", {});
  const start = textField(`First index of ${name}`, "0");
  const show = (wanted: number) => {
    const first = Math.max(0, Math.min(Math.floor(wanted) || 0, rows.count - 1));
    const length = Math.min(pageRows, rows.count - first);
    const cells = (index: number) =>
      [earlier ?? [], rows]
        .flat()
        .flatMap((from) => columns.map((column) => from.text(index, column)));
    body.replaceChildren(
      ...Array.from({ length }, (_, n) => tableRow(String(first + n), ...cells(first + n))),
    );
    return first;
  };
  const turn = (label: string, to: () => number) =>
    button(label, () => {
      start.value = String(show(to()));
    });
  start.oninput = () => show(Number(start.value));
  show(0);
  const pager = create(
    "div",
    { className: "line pager", hidden: rows.count <= pageRows },
    hint("From index"),
    start,
    turn("Previous", () => Number(start.value) - pageRows),
    turn("Next", () => Number(start.value) + pageRows),
    turn("Last", () => rows.count - pageRows),
  );
  const grid = create("table", {}, tableHead(["index", ...titles]), body);
  const scroller = create(
    "div",
    { className: "scroller", tabIndex: 0, role: "group", ariaLabel: `Table of ${name}` },
    grid,
  );
  const more = element.columns.length > columns.length;
  return create(
    "div",
    {},
    scroller,
    pager,
    more ? hint(`The first ${columns.length} columns are shown.`) : "",
  );
}

/** The least and greatest finite value. With none, the least is above the greatest. */
export function rangeOf(envelopes: Envelope[]): [number, number] {
  const all = envelopes.flat();
  return [Math.min(...all.map(({ low }) => low)), Math.max(...all.map(({ high }) => high))];
}

export function spellRange({ envelopes, element }: Shown): string[] {
  const [low, high] = rangeOf(envelopes);
  return low > high ? [] : [low, high].map((value) => spell(value, element.columns[0] as Column));
}

export function plot(output: Shown): HTMLElement {
  const { name, element, envelopes, bytes } = output;
  const [least, greatest] = rangeOf(envelopes);
  const [bottom, top] = spellRange(output);
  if (!bottom || !top) return hint("There is no finite value to plot.");
  const y = (value: number) =>
    (greatest > least ? (100 * (greatest - value)) / (greatest - least) : 50).toFixed(2);
  const image = svg("svg", {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `Plot of ${name}, from ${bottom} to ${top}`,
  });
  const legend = create("span", { className: "legend" });
  for (const [series, envelope] of envelopes.entries()) {
    let joined = false;
    const steps = envelope.map(({ low, high }, n) => {
      const x = ((100 * n) / Math.max(envelope.length - 1, 1)).toFixed(2);
      const step = low > high ? "" : `${joined ? "L" : "M"}${x} ${y(low)}V${y(high)}`;
      joined = step !== "";
      return step;
    });
    image.append(svg("path", { d: steps.join(""), class: `series${series}` }));
    const title = element.columns[series]?.name;
    if (title) legend.append(create("code", { className: `series${series}` }, title));
  }
  const last = String(bytes.length / element.stride - 1);
  return create(
    "div",
    { className: "plot" },
    create("div", { className: "vertical" }, hint(top), hint(bottom)),
    image,
    create("div", { className: "horizontal" }, hint("0"), legend, hint(last)),
  );
}

type Painter = (pixel: number) => number[];

export function picture(output: Shown): HTMLElement {
  const rows = new Rows(output.bytes, output.element);
  const painters = paintersFor(output, rows);
  const colors = create("select", { ariaLabel: `Colours of ${output.name}` });
  colors.append(...painters.map(({ title }) => new Option(title)));
  const usual = output.width ?? Math.ceil(Math.sqrt(rows.count));
  const width = textField(`Width of ${output.name}`, String(usual));
  const canvas = create("canvas", { role: "img", ariaLabel: `Picture of ${output.name}` });
  const render = (maxSide: number) => {
    const { paint, elements } = painters[colors.selectedIndex] as (typeof painters)[0];
    const pixels = Math.floor(rows.count / elements);
    const across = Math.max(1, Math.min(Math.floor(Number(width.value)) || 1, pixels));
    return renderPixels(paint, pixels, across, maxSide, output.screen);
  };
  const draw = () => {
    const image = render(maxImageSide);
    Object.assign(canvas, { width: image.width, height: image.height });
    canvas.style.width = `${(320 * image.width) / image.height}px`;
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
  const save = createSaveButton(output.name, "png", () => {
    const { width, height, data } = render(Number.MAX_SAFE_INTEGER);
    return { format: "png", image: { width, height, data } };
  });
  colors.onchange = width.oninput = draw;
  draw();
  return create(
    "div",
    {},
    canvas,
    create("div", { className: "line" }, hint("Width"), width, colors, ...save),
  );
}

/** The ways to make colours of an array, the likeliest first. */
function paintersFor(output: Shown, rows: Rows) {
  const { columns } = output.element;
  const first = columns[0] as Column;
  const [low, high] = rangeOf(output.envelopes.slice(0, 1));
  const getFullScale = (column: Column) =>
    isFloat(column) ? 1 : column.size === 2 && high > 255 ? 65535 : 255;
  const level = (index: number, column: Column) =>
    (255 * Number(rows.value(index, column))) / getFullScale(column);
  const way = (title: string, elements: number, paint: Painter) => ({ title, elements, paint });
  const createGrey = (black: number, white: number) =>
    way(`grey, from ${spell(black, first)} to ${spell(white, first)}`, 1, (pixel) => {
      const shade = (255 * (Number(rows.value(pixel, first)) - black)) / (white - black || 1);
      return [shade, shade, shade];
    });
  // Stretching to the values' own range would hide a change in brightness.
  const isIntensity = first.scalar === "uint8" || (isFloat(first) && low >= 0 && high <= 1);
  const isFullRange = low === 0 && high === getFullScale(first);
  const greys = [
    isIntensity || low > high ? createGrey(0, getFullScale(first)) : [],
    low > high || (isIntensity && isFullRange) ? [] : createGrey(low, high),
  ].flat();
  if (columns.length > 1) {
    const shown = columns.slice(0, output.screen ? 3 : 4);
    const title = "RGBA".slice(0, shown.length);
    return [way(title, 1, (pixel) => shown.map((column) => level(pixel, column))), ...greys];
  }
  const interleaved = (title: string) =>
    way(title, title.length, (pixel) =>
      [...title].map((_, n) => level(pixel * title.length + n, first)),
    );
  const ways = [...greys, interleaved("RGB"), interleaved("RGBA")];
  if (first.size === 4 && !isFloat(first)) {
    const packed = way("packed, 0xAABBGGRR", 1, (pixel) => [
      ...output.bytes.subarray(4 * pixel, 4 * pixel + 4),
    ]);
    if (high >= 2 ** 31 || (low < -1 && low >= -(2 ** 24))) return [packed, ...ways];
    ways.push(packed);
  }
  const rank = ({ elements }: (typeof ways)[0]) => (elements === output.channels ? 0 : 1);
  return ways.sort((a, b) => rank(a) - rank(b));
}

/** Takes every nth pixel of an image that is larger than `maxSide`. */
function renderPixels(
  paint: Painter,
  pixels: number,
  across: number,
  maxSide: number,
  upward = false,
): ImageData {
  const down = Math.max(1, Math.ceil(pixels / across));
  const step = Math.ceil(Math.max(across, down) / maxSide);
  const [width, height] = [Math.ceil(across / step), Math.ceil(down / step)];
  const image = new ImageData(width, height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const pixel = (upward ? down - 1 - y * step : y * step) * across + x * step;
      if (pixel >= pixels) continue;
      image.data[at + 3] = 255;
      image.data.set(paint(pixel), at);
    }
  }
  return image;
}
