// Formats the records that a shader prints, as the library's printing.slang does on the CPU.

import type { Scalar, ShaderPrints } from "../protocol";

const overflowNotice = "\n[The rest of this frame's output did not fit in the GPU's buffer.]\n";

interface Conversion {
  flags: string;
  width: number;
  precision?: number;
  letter: string;
  exponentDigits: number;
}

export function formatRecords(words: Uint32Array, prints: ShaderPrints): string {
  const end = Math.min(1 + (words[0] ?? 0), words.length);
  let text = "";
  for (let at = 1; at < end;) {
    const record = prints.records[(words[at] ?? 0) - 1];
    if (!record) break;
    const format = prints.strings[words[at + 1] ?? 0] ?? "";
    at += 2;
    const values = record.arguments.map((scalar) => readValue(() => words[at++] ?? 0, scalar));
    text += formatRecord(format, record, values, prints);
  }
  return (words[0] ?? 0) < words.length ? text : text + overflowNotice;
}

function formatRecord(
  format: string,
  { lengths, exponentDigits }: ShaderPrints["records"][0],
  values: (number | bigint)[],
  prints: ShaderPrints,
): string {
  const pattern = /%%|%(?:v\d)?([-+ #0]*)(\d*)(?:\.(\d*))?(?:v.|[lhz])*(.?)/gs;
  let text = "";
  let [from, argument, next] = [0, 0, 0];
  for (const match of format.matchAll(pattern)) {
    const [whole, flags = "", width, places, letter = ""] = match;
    text += format.slice(from, match.index);
    from = match.index + whole.length;
    if (whole === "%%") {
      text += "%";
      continue;
    }
    const length = lengths[argument++];
    if (length === undefined) return text;
    const precision = places === undefined ? undefined : Math.min(Number(places), 1000);
    const c = { flags, width: Math.min(Number(width), 1000), precision, letter, exponentDigits };
    const parts = Array.from({ length }, (_, n) => {
      const value = values[next + n] ?? 0;
      const string = letter === "s" ? prints.strings[Number(value)] : undefined;
      if (string !== undefined) return pad(c, "", string.slice(0, precision));
      return formatNumber(c, value);
    });
    text += parts.join(", ");
    next += length;
  }
  return text + format.slice(from);
}

/** An integer of 64 bits is a bigint. */
function readValue(nextWord: () => number, scalar: Scalar): number | bigint {
  const word = nextWord();
  if (scalar === "int64") return BigInt(word) | (BigInt(nextWord() | 0) << 32n);
  if (scalar === "uint64") return BigInt(word) | (BigInt(nextWord()) << 32n);
  if (scalar === "float32") return new Float32Array(Uint32Array.of(word).buffer)[0] ?? 0;
  return scalar === "int32" ? word | 0 : word;
}

function formatNumber(c: Conversion, value: number | bigint): string {
  const letter = c.letter.toLowerCase();
  if (letter === "c") return pad(c, "", String.fromCharCode(Number(value) & 255));
  const isReal = /[efg]/.test(letter);
  const text = isReal ? formatReal(c, letter, Number(value)) : formatInteger(c, letter, value);
  return letter === c.letter ? text : text.toUpperCase();
}

function signOf({ flags }: Conversion, isNegative: boolean): string {
  return isNegative ? "-" : (["+", " "].find((sign) => flags.includes(sign)) ?? "");
}

function pad({ flags, width }: Conversion, prefix: string, body: string, zeros = false): string {
  if (flags.includes("-")) return (prefix + body).padEnd(width);
  if (zeros && flags.includes("0")) return prefix + body.padStart(width - prefix.length, "0");
  return (prefix + body).padStart(width);
}

function formatInteger(c: Conversion, letter: string, value: number | bigint): string {
  const base = { x: 16, o: 8, u: 10 }[letter];
  const isWide = typeof value === "bigint";
  const integer = isWide ? value : BigInt(Number.isFinite(value) ? Math.trunc(value) : 0);
  const whole = BigInt.asIntN(isWide ? 64 : 32, integer);
  const magnitude = base ? BigInt.asUintN(isWide ? 64 : 32, whole) : whole < 0n ? -whole : whole;
  const marksBase = c.flags.includes("#") && magnitude > 0n;
  const digits = (marksBase && base === 8 ? "0" : "") + magnitude.toString(base);
  const prefix = !base ? signOf(c, whole < 0n) : marksBase && base === 16 ? "0x" : "";
  return pad(c, prefix, digits.padStart(c.precision ?? 0, "0"), c.precision === undefined);
}

/** Every float is a whole number of these. */
const quantum = 149n;

/** The digits of a float times a power of ten, with a tie rounded to even, as toFixed does not. */
function scaled(magnitude: number, power: number): string {
  const top = BigInt(magnitude * 2 ** Number(quantum)) * 10n ** BigInt(Math.max(power, 0));
  const bottom = (10n ** BigInt(Math.max(-power, 0))) << quantum;
  const [whole, twice] = [top / bottom, 2n * (top % bottom)];
  return String(whole + BigInt(twice + (whole & 1n) > bottom));
}

function formatReal(c: Conversion, letter: string, value: number): string {
  const sign = signOf(c, value < 0 || Object.is(value, -0));
  if (!Number.isFinite(value)) return pad(c, sign, Number.isNaN(value) ? "nan" : "inf");
  const magnitude = Math.abs(value);
  let places = Math.max((c.precision ?? 6) - Number(letter === "g"), 0);
  let exponent = Number(magnitude.toExponential(100).split("e")[1]);
  if (scaled(magnitude, places - exponent).length > places + 1) exponent++;
  const isScientific = letter === "e" || (letter === "g" && (exponent < -4 || exponent > places));
  if (letter === "g" && !isScientific) places -= exponent;
  const digits = scaled(magnitude, places - (isScientific ? exponent : 0)).padStart(
    places + 1,
    "0",
  );
  const point = digits.length - places;
  let body = `${digits.slice(0, point)}.${digits.slice(point)}`;
  if (!c.flags.includes("#")) body = body.replace(letter === "g" ? /\.?0*$/ : /\.$/, "");
  const power = String(Math.abs(exponent)).padStart(c.exponentDigits, "0");
  return pad(c, sign, isScientific ? `${body}e${exponent < 0 ? "-" : "+"}${power}` : body, true);
}
