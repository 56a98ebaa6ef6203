// Lays the arguments of an ISPC function out in a module's memory, as a form says.

import type { Program, Word } from "../runner/program";
import { byte, type Element, flatten, maxBytes, viewOf } from "./element";
import type { ArraySetting, Output, Settings } from "./messages";
import { about, isFloat, load, type Numeric, parse, store } from "./numbers";
import type { Part, Signature, Type } from "./signatures";

/** Unused bytes on each side of an array, so that a small overrun corrupts no other array. */
const smallMargin = 256;
const canary = 0xa5;
/** The first arrays get more, so that a pointer far outside one is not taken to be in the next. */
const largeMargin = 1 << 20;
const maxLargeMargins = 32;
const maxBlocks = 10_000;

/** An output that is still in the module's memory. */
export type Watched = Omit<Output, "bytes"> & { address: number; size: number };

/** What a pointer leads to. Sizes are in bytes. */
export interface Block {
  name: string;
  address: number;
  size: number;
  stride: number;
  margin: number;
}

/** `key` finds a setting, and `name` also says which element of an array it is in. */
interface Path {
  key: string;
  name: string;
}

const along = ({ key, name }: Path, step: string, shown = step) => ({
  key: key + step,
  name: name + shown,
});

/** Where arguments are laid out. `allocate` returns 0 if it is full. */
export type Memory = Pick<Program, "allocate" | "bytes" | "view">;

export class Arguments {
  readonly watched: Watched[] = [];
  readonly blocks: Block[] = [];
  /** The blocks, and also the storage of each parameter and of the result. */
  readonly allocations: Pick<Block, "name" | "address" | "size">[] = [];
  /** The address of each pointer that is not NULL. */
  readonly pointers: number[] = [];
  private total = 0;

  constructor(
    private readonly program: Memory,
    private readonly settings: Settings,
    private readonly checksBounds = false,
  ) {}

  /** Returns all arguments of a call, starting with the result's address if that is passed. */
  passAll({ parameters = [], result }: Signature): Word[] {
    const words = parameters.flatMap((parameter) => this.pass(parameter));
    if (result?.word && result.indirect)
      words.unshift(this.allocate("the result", result.type.size));
    return words;
  }

  /** Returns what WebAssembly's C ABI passes for a parameter. An empty struct is not passed. */
  pass({ name, type, word, indirect }: Part): Word[] {
    if (!word) return [];
    const address = this.allocate(name, type.size);
    this.write(type, address, { key: name, name }, false);
    if (indirect) return [address];
    const [column] = flatten(type).element.columns;
    return [load(this.program.view(address), 0, column ? wordOf(column, word) : addressType)];
  }

  allocate(name: string, size: number, margin = smallMargin): number {
    this.total += size;
    if (this.total > maxBytes || this.blocks.length === maxBlocks) {
      throw new Error(`${name} passes the limit for one call: 256 MiB, in 10,000 arrays.`);
    }
    const start = this.program.allocate(size + 2 * margin);
    if (start === 0) throw new Error(`There is no memory for ${name}.`);
    const block = this.program.bytes(start + margin - smallMargin, size + 2 * smallMargin);
    block.fill(canary).fill(0, smallMargin, -smallMargin);
    this.allocations.push({ name, address: start + margin, size });
    return start + margin;
  }

  /** Describes the first margin that has been written to. This needs no bounds-checking build. */
  findOverrun(): string | undefined {
    const isWritten = (address: number) =>
      this.program.bytes(address, smallMargin).some((value) => value !== canary);
    for (const { name, address, size } of this.blocks) {
      if (isWritten(address + size)) return `The call wrote past the end of ${name}.`;
      if (isWritten(address - smallMargin)) return `The call wrote before the start of ${name}.`;
    }
    return undefined;
  }

  /** `shared` says that the caller can see the value after the call. */
  private write(type: Type, address: number, path: Path, shared: boolean): void {
    const { numbers, arrays, singles } = this.settings;
    const setting = arrays.get(path.key);
    if (type.kind === "number") {
      const value = about(path.name, () => parse(numbers.get(path.key) ?? "0", type as Numeric));
      store(this.program.view(address), 0, type as Numeric, value);
      if (shared) this.watch(path, flatten(type).element, address, 1, { single: true });
    } else if (type.kind === "record") {
      for (const { name, type: field, offset = 0 } of type.fields ?? []) {
        this.write(field, address + offset, along(path, `.${name}`), shared);
      }
    } else if (type.kind === "array") {
      const count = type.length ?? 0;
      if (setting) this.fill(type, address, path, { ...setting, count }, shared);
    } else if (setting && setting.fill !== "null") {
      const elements = this.point(address, path, setting.count, type.stride ?? 1);
      this.fill(type, elements, path, setting, true);
    } else if (type.elem && singles.has(path.key)) {
      this.write(type.elem, this.point(address, path, 1, type.elem.size), path, true);
    }
  }

  private point(pointer: number, { name }: Path, count: number, stride: number): number {
    const size = count * stride;
    const margin =
      this.checksBounds && this.blocks.length < maxLargeMargins ? largeMargin : smallMargin;
    const address = this.allocate(name, size, margin);
    this.blocks.push({ name, address, size, stride, margin });
    this.program.view(pointer).setUint32(0, address, true);
    this.pointers.push(pointer);
    return address;
  }

  private fill(type: Type, address: number, path: Path, setting: ArraySetting, shared: boolean) {
    const { element, links } = flatten(type.elem ?? byte, type.stride);
    const { count, width, channels } = setting;
    const bytes = this.program.bytes(address, count * element.stride);
    about(path.name, () => fillArray(bytes, element, setting, seedOf(path.name)));
    if (shared && element.columns.length > 0)
      this.watch(path, element, address, count, { width, channels });
    for (const link of links) {
      for (let n = 0; n < count; n++) {
        const at = address + n * element.stride + link.offset;
        this.program.view(at).setUint32(0, 0); // a file's bytes are no address
        this.write(link.type, at, along(path, `[]${link.name}`, `[${n}]${link.name}`), true);
      }
    }
  }

  private watch(path: Path, element: Element, address: number, count: number, more: object) {
    const size = count * element.stride;
    this.watched.push({ name: path.name, element, address, size, role: "argument", ...more });
  }
}

export const addressType: Numeric = { scalar: "uint32", size: 4 };

/** The type to move a number as. A float16 may be passed as its bits. */
export function wordOf(type: Numeric, word: Part["word"]): Numeric {
  return isFloat(type) && word === "i32" ? { scalar: "uint16", size: 2 } : type;
}

/** Random contents depend on the array's name alone, so that they are the same in every run. */
function seedOf(name: string): number {
  return [...name].reduce((hash, c) => Math.imul(hash ^ c.charCodeAt(0), 0x9e3779b1), 1) | 1;
}

function fillArray(bytes: Uint8Array, element: Element, setting: ArraySetting, seed: number): void {
  if (setting.fill === "file") bytes.set(setting.file?.subarray(0, bytes.length) ?? []);
  const next = sourceOf(setting, seed);
  if (!next) return;
  const view = viewOf(bytes);
  for (let index = 0; index < setting.count; index++) {
    for (const column of element.columns) {
      store(view, index * element.stride + column.offset, column, next(column, index));
    }
  }
}

type Source = (type: Numeric, index: number) => Word;

function sourceOf({ fill, values, count }: ArraySetting, seed: number): Source | undefined {
  const pick = (type: Numeric, n: number) =>
    type.values?.[n % type.values.length]?.value ?? (type.scalar === "bool" ? n % 2 : n);
  if (fill === "index") return pick;
  if (fill === "values") return listed(values);
  if (fill !== "random") return undefined;
  let state = seed;
  return (type) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    const share = (state >>> 8) / 2 ** 24;
    return isFloat(type) ? share : pick(type, Math.floor(share * count));
  };
}

/** Gives the values of a list over and over. */
function listed(list: string): Source {
  const words = list.match(/[^\s,;[\]{}()]+/g) ?? [""];
  const parsed = new Map<Numeric, Word[]>();
  let next = 0;
  return (type) => {
    const n = next++ % words.length;
    const known = parsed.get(type) ?? [];
    known[n] ??= parse(words[n] ?? "", type);
    parsed.set(type, known);
    return known[n];
  };
}
