// Turns numbers into a Slang program's scalars, and lists the scalars in its buffers.

import type { Scalar } from "../protocol";

const maxRows = 4096;

export function sizeOf(scalar: Scalar): number {
  return scalar === "bool" ? 4 : Number(scalar.replace(/\D+/, "")) / 8;
}

/** The compiler gives no input the type float16. */
export function storeScalars(view: DataView, scalar: Scalar, values: number[]): void {
  const size = sizeOf(scalar);
  for (const [index, value] of values.entries()) {
    if (scalar === "float32") {
      view.setFloat32(index * size, value, true);
    } else if (scalar === "float64") {
      view.setFloat64(index * size, value, true);
    } else {
      for (let byte = 0; byte < size; byte++) {
        view.setUint8(index * size + byte, Math.floor(Math.trunc(value) / 256 ** byte));
      }
    }
  }
}

/** A table with a row for each scalar: its index, its bits and, if it has a type, its value. */
export function describeBuffer(name: string, bytes: Uint8Array, scalar?: Scalar): string {
  const size = sizeOf(scalar ?? "uint32");
  const count = Math.floor(bytes.length / size);
  const rows = [`${name}: ${count} × ${scalar ?? "32-bit word"}`];
  for (let index = 0; index < Math.min(count, maxRows); index++) {
    const own = bytes.slice(index * size, (index + 1) * size);
    const bits = own.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
    const hex = bits.toString(16).toUpperCase();
    const value = scalar ? `  ${formatScalar(scalar, bits, new DataView(own.buffer))}` : "";
    const label = `[${index}]`.padStart(String(count).length + 4);
    rows.push(`${label}  0x${hex.padStart(2 * size, "0")}${value}`);
  }
  if (count > maxRows) rows.push(`  and ${count - maxRows} more`);
  return `${rows.join("\n")}\n`;
}

function formatScalar(scalar: Scalar, bits: bigint, view: DataView): string {
  if (scalar === "bool") return String(bits !== 0n);
  if (scalar === "float16") return halfValue(Number(bits)).toFixed(6);
  if (scalar === "float32") return view.getFloat32(0, true).toFixed(6);
  if (scalar === "float64") return view.getFloat64(0, true).toFixed(6);
  return String(scalar.startsWith("int") ? BigInt.asIntN(8 * view.byteLength, bits) : bits);
}

export function halfValue(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25));
}

/** Rounds to the nearest float16, and a tie to the even one. */
export function halfBits(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const magnitude = Math.min(Math.abs(value), 65536); // which comes out as infinity
  const exponent = Math.max(-14, Math.floor(Math.log2(magnitude)));
  const exact = magnitude * 2 ** (10 - exponent);
  const rounded = exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
  return sign | (((exponent + 14) << 10) + rounded);
}
