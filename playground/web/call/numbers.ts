// Moves one number between text, JavaScript and a module's memory.

import type { Scalar } from "../protocol";
import type { Word } from "../runner/program";
import { halfBits, halfValue } from "../runner/scalars";

/** The type of a number. A bool's size depends on the language. */
export interface Numeric {
  scalar: Scalar;
  size: number;
  /** An enum's. */
  values?: { name: string; value: number }[];
}

const decimal = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const namedNumbers = new Map(
  Object.entries({ true: 1, false: 0, nan: NaN, inf: Infinity, infinity: Infinity }),
);

export const isFloat = ({ scalar }: Numeric) => scalar[0] === "f";
const isSigned = ({ scalar }: Numeric) => scalar[0] === "i";

export function load(view: DataView, at: number, type: Numeric): Word {
  const { size } = type;
  if (isFloat(type)) {
    if (size === 2) return halfValue(view.getUint16(at, true));
    return size === 4 ? view.getFloat32(at, true) : view.getFloat64(at, true);
  }
  const signed = isSigned(type);
  if (size === 1) return signed ? view.getInt8(at) : view.getUint8(at);
  if (size === 2) return signed ? view.getInt16(at, true) : view.getUint16(at, true);
  if (size === 4) return signed ? view.getInt32(at, true) : view.getUint32(at, true);
  return signed ? view.getBigInt64(at, true) : view.getBigUint64(at, true);
}

/** An integer that does not fit wraps around. */
export function store(view: DataView, at: number, type: Numeric, value: Word): void {
  const { size } = type;
  const number = Number(value);
  if (isFloat(type)) {
    if (size === 2) view.setUint16(at, halfBits(number), true);
    else if (size === 4) view.setFloat32(at, number, true);
    else view.setFloat64(at, number, true);
  } else if (size === 1) view.setUint8(at, number);
  else if (size === 2) view.setUint16(at, number, true);
  else if (size === 4) view.setUint32(at, number, true);
  else view.setBigUint64(at, BigInt(value), true);
}

/** Reads a number as a person or a program writes it. Long integers keep all their digits. */
export function readNumber(text: string): Word | undefined {
  if (decimal.test(text)) {
    return text.length > 15 && /^[+-]?\d+$/.test(text) ? BigInt(text) : Number(text);
  }
  if (/^0x[\da-f]+$/i.test(text)) return BigInt(text);
  const bare = text.replace(/(?<=[\d.])f$/i, "").replace("\u2212", "-");
  if (decimal.test(bare)) return Number(bare);
  const named = namedNumbers.get(bare.replace(/^[+-]/, "").toLowerCase());
  return named !== undefined && bare[0] === "-" ? -named : named;
}

/** Throws unless the text is a value of the type. */
export function parse(text: string, type: Numeric): Word {
  const value = readNumber(text) ?? type.values?.find(({ name }) => name === text)?.value;
  if (value === undefined) {
    throw new Error(text ? `"${text.slice(0, 40)}" is not a number` : "a number is missing");
  }
  if (isFloat(type)) return value;
  if (!Number.isInteger(Number(value))) {
    throw new Error(`${text} is not a whole number, as ${type.scalar} needs`);
  }
  const count = type.scalar === "bool" ? 2n : 1n << BigInt(8 * type.size);
  const least = isSigned(type) ? -count / 2n : 0n;
  if (value < least || value >= least + count) {
    throw new Error(`${text} is outside ${type.scalar}'s range, ${least} to ${least + count - 1n}`);
  }
  return value;
}

/** The shortest text that reads back as the same value. */
export function spell(value: Word, type: Numeric): string {
  if (type.scalar === "bool") return String(value !== 0);
  if (Object.is(value, -0)) return "-0";
  if (isFloat(type) && type.size < 8 && Number.isFinite(value)) {
    const round = type.size === 4 ? Math.fround : (x: number) => halfValue(halfBits(x));
    for (let digits = 1; digits < 10 && !Number.isSafeInteger(value); digits++) {
      const short = Number(Number(value).toPrecision(digits));
      if (round(short) === value) return String(short);
    }
  }
  return type.values?.find((named) => named.value === value)?.name ?? String(value);
}

/** Runs an action, and says in front of any error's message what it was about. */
export function about<T>(subject: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new Error(`${subject}: ${(error as Error).message.replace(/\.$/, "")}.`);
  }
}
