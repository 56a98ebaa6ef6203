// Turns a visitor's file into the elements of an array, a buffer or a texture.

import { readText } from "../encodings";
import { counted } from "../wording";
import { decimalCommas, listColumns, mapColumns } from "./column-mapping";
import { type Column, type Element, maxBytes, viewOf } from "./element";
import { type Image, readImage } from "./image";
import type { Contents, Destination } from "./messages";
import { about, isFloat, parse, store } from "./numbers";
import { readTable } from "./table";

const imageStart = /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s;

/** Files whose bytes would pass for raw data, and give nonsense. */
const containers: [RegExp, string][] = [
  [/\.(xlsx?|xlsm|ods|numbers)$/i, "it is a workbook: save its sheet as CSV"],
  [/\.(npy|npz|mat|h5|parquet)$/i, "it is in a format of its own: save it as CSV or raw bytes"],
  [/\.(zip|gz|7z|pdf|docx?)$/i, "it is not a picture, a table of numbers or raw data"],
  [/\.(tiff?|heic|exr|svg)$/i, "save it as PNG or JPEG"],
];

export async function readContents(file: File, to: Destination, reading?: string) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isRaw = /\.(bin|raw|[fiu](8|16|32|64))$/i.test(file.name);
  const isOutputImage =
    /\.(png|jpe?g|gif|webp|bmp|avif)$/i.test(file.name) ||
    (!isRaw && imageStart.test(String.fromCharCode(...bytes.subarray(0, 12))));
  const picture = isOutputImage && bytes.length > 0 && (await readImage(file, bytes));
  const isText =
    /\.(csv|tsv|txt)$/i.test(file.name) ||
    !/[^\t\n\r -\uffff]/.test(await readText(file.slice(0, 4096)));
  const text = isText && !isRaw && !picture ? await readText(file) : "";
  return about(file.name, (): Contents => {
    if (bytes.length === 0) throw new Error("it is empty");
    const rejection = containers.find(([name]) => name.test(file.name));
    if (rejection) throw new Error(rejection[1]);
    if (isRaw || !(picture || isText)) return fromRaw(bytes, to);
    if (to.element.mixed || to.element.columns.length === 0) {
      throw new Error(`the elements of ${to.name} mix several types, so they need raw bytes`);
    }
    return picture ? fromImagePlan(picture, to, reading) : fromText(text, to, reading);
  });
}

function fromRaw(bytes: Uint8Array<ArrayBuffer>, { element, texture }: Destination): Contents {
  const count = bytes.length / element.stride;
  const has = `its ${counted(bytes.length, "byte")}`;
  if (!Number.isInteger(count)) {
    throw new Error(`${has} are not a whole number of ${element.stride}-byte elements`);
  }
  if (texture && count !== texture.width * texture.height) {
    throw new Error(`${has} do not fill a texture of ${texture.width} × ${texture.height} exactly`);
  }
  const summary = `raw bytes, ${counted(count, "element")}`;
  return { bytes, size: texture, summary, readings: [], reading: "" };
}

function room(count: number, { stride }: Element): Uint8Array<ArrayBuffer> {
  if (count * stride > maxBytes) {
    throw new Error(`its ${counted(count, "element")} would take more than the limit of 256 MiB`);
  }
  return new Uint8Array(count * stride);
}

/** How many numbers each reading makes of a pixel. */
const pixelReadings: Record<string, number> = { packed: 1, grey: 1, RGB: 3, RGBA: 4 };

function imageReadings({ element: { columns }, texture }: Destination): string[] {
  const [first] = columns;
  if (!first || columns.length > 1 || texture) return [];
  const packs = first.size === 4 && !isFloat(first);
  return Object.keys(pixelReadings).slice(packs ? 0 : 1);
}

function fromImagePlan(image: Image, to: Destination, requested?: string): Contents {
  const { size, maxSample, getSample } = image;
  const { columns, stride } = to.element;
  if (columns.length > 4)
    throw new Error(`a pixel cannot fill the ${columns.length} numbers of an element`);
  const readings = imageReadings(to);
  const reading =
    readings.find((name) => name === requested) ??
    readings.find((name) => pixelReadings[name] === (to.channels ?? image.channelCount)) ??
    readings[0] ??
    "";
  const isPacked = reading === "packed";
  const channels = pixelReadings[reading] ?? columns.length;
  const bytes = room(size.width * size.height * (channels / columns.length), to.element);
  const view = viewOf(bytes);
  const toByte = (sample: number) => Math.round((255 * sample) / maxSample);
  const getGrey = (pixel: number) =>
    Math.round(
      0.299 * getSample(pixel, 0) + 0.587 * getSample(pixel, 1) + 0.114 * getSample(pixel, 2),
    );
  const getValue = (pixel: number, channel: number, type: Column) => {
    if (isPacked)
      return [3, 2, 1, 0].reduce((word, n) => 256 * word + toByte(getSample(pixel, n)), 0);
    const sample = channels === 1 ? getGrey(pixel) : getSample(pixel, channel);
    if (isFloat(type)) return sample / maxSample;
    if (type.scalar === "bool") return toByte(sample) >> 7;
    return type.size === 1 ? toByte(sample) : sample;
  };
  const order = getChannelOrder(columns);
  for (let n = 0, start = 0; start < bytes.length; start += stride) {
    for (const column of columns) {
      const value = getValue(
        Math.floor(n / channels),
        order?.[n % channels] ?? n % channels,
        column,
      );
      store(view, start + column.offset, column, value);
      n++;
    }
  }
  const isReduced = maxSample > 255 && (isPacked || columns.some(({ size }) => size === 1));
  const warning = isReduced ? "Its 16-bit samples are rounded to 8 bits." : undefined;
  const summary = `a picture of ${size.width} × ${size.height}`;
  return { bytes, size: { ...size, isImage: true }, summary, readings, reading, warning };
}

/** Returns each member's channel, if all are named after channels, as in a struct {b, g, r, a}. */
function getChannelOrder(members: Column[]): number[] | undefined {
  const order = members.map(({ name }) =>
    ["r(ed)?", "g(reen)?", "b(lue)?", "a(lpha)?"].findIndex((channel) =>
      new RegExp(`\\.${channel}$`, "i").test(name),
    ),
  );
  return order.length < 3 || order.includes(-1) ? undefined : order;
}

function fromText(text: string, to: Destination, requested?: string): Contents {
  const table = readTable(text, requested === decimalCommas);
  const { columns, stride } = to.element;
  const { sources, ...mapping } = mapColumns(table, to, requested);
  const rows = table.rows.map(({ line, cells }) => ({
    line,
    cells:
      sources?.map((source) => (source ? (cells[source.index] ?? "") : "0")) ??
      cells.filter((_, n) => table.columns[n]?.isNumeric),
  }));
  const total = rows.reduce((sum, { cells }) => sum + cells.length, 0);
  const across = (rows[0]?.cells.length ?? 0) / columns.length;
  if (total % columns.length) {
    throw new Error(
      `its ${counted(total, "number")} do not make whole elements of ${columns.length}`,
    );
  }
  const isGrid =
    Number.isInteger(across) && rows.every(({ cells }) => cells.length === across * columns.length);
  if (to.texture && !isGrid) throw new Error("a texture needs rows of equally many whole texels");

  const bytes = room(total / columns.length, to.element);
  const view = viewOf(bytes);
  let n = 0;
  for (const { line, cells } of rows) {
    about(`line ${line}`, () => {
      for (const cell of cells) {
        const column = columns[n % columns.length] as (typeof columns)[0];
        const start = Math.floor(n++ / columns.length) * stride;
        store(view, start + column.offset, column, parse(cell, column));
      }
    });
  }
  const skipped = table.columns.filter((one) => !one.isNumeric && !sources?.includes(one));
  const omission = skipped.length > 0 ? `, without the labels under ${listColumns(skipped)}` : "";
  const summary = `${counted(total, "number")} in ${counted(rows.length, "row")}${omission}`;
  const size = isGrid ? { width: across, height: rows.length } : undefined;
  return { bytes, size, summary, ...mapping };
}
