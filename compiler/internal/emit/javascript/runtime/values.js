// The runtime of every JavaScript binding starts here, with the checks and conversions of values.
// The functions that are generated for the program's types call them.

/** An address in a module's memory. */
export class Pointer {
  constructor(/** @type {number} */ address, byteLength = 0) {
    this.address = toUint32(address, "address");
    this.byteLength = byteLength;
  }
}

const noFields = Object.freeze({});
const isView = (/** @type {any} */ x) => /** @type {boolean} */ (ArrayBuffer.isView(x));
const isPlainObject = (/** @type {any} */ x) =>
  x?.constructor === Object || Object.prototype.toString.call(x) === "[object Object]";
const getBytes = (/** @type {ArrayBufferView} */ v) =>
  new Uint8Array(v.buffer, v.byteOffset, v.byteLength);
/** Reads a property whose name every object inherits, such as "constructor". */
const getOwn = (/** @type {any} */ x, /** @type {string} */ key) =>
  x?.[key] === Reflect.get({}, key) ? undefined : x?.[key];

/** @returns {never} */
function throwTypeError(
  /** @type {string} */ name,
  /** @type {string} */ expected,
  /** @type {any} */ x,
) {
  const length = x?.length === undefined ? "" : ` of length ${x.length}`;
  const className = Object.prototype.toString.call(x).slice(8, -1);
  const actual = Object(x) === x ? className + length : typeof x === "string" ? `"${x}"` : x;
  throw new TypeError(`${name} must be ${expected}, not ${actual}`);
}

/** @type {(name: string, expected: number, actual: number) => never} */
function throwArgumentCount(name, expected, actual) {
  throw new TypeError(`${name} takes ${expected} arguments, not ${actual}`);
}

/** @type {(x: any, name: string) => void} */
function checkDefined(x, name) {
  if (x === undefined) throwTypeError(name, "given", x);
}

function checkGroupCount(/** @type {any} */ count) {
  if (typeof count !== "number" || count >>> 0 !== count) {
    throwTypeError("a number of groups", "a whole number", count);
  }
}

/** @type {(x: any, name: string, minimum: number | bigint, maximum: number | bigint) => any} */
function checkInteger(x, name, minimum, maximum) {
  if (!Number.isInteger(x) && typeof x !== "bigint") throwTypeError(name, "an integer", x);
  if (x < minimum || x > maximum) {
    throw new RangeError(`${name} must be from ${minimum} to ${maximum}, not ${x}`);
  }
  if (typeof x === "number" && !Number.isSafeInteger(x)) {
    throw new RangeError(`${name} must be a bigint, since the number ${x} may have been rounded`);
  }
  return x;
}

// Each of these checks a scalar and returns its WebAssembly value. The common case comes first, and
// is short enough to be inlined.
/** @typedef {(x: any, name: string) => any} Converter */
/** @type {(x: any, name: string, minimum: number, maximum: number) => number} */
const toInteger = (x, name, minimum, maximum) =>
  typeof x === "number" && (x | 0) === x && x >= minimum && x <= maximum
    ? x
    : Number(checkInteger(x, name, minimum, maximum));
/** @type {Converter} */
const toInt8 = (x, name) => toInteger(x, name, -0x80, 0x7f);
/** @type {Converter} */
const toInt16 = (x, name) => toInteger(x, name, -0x8000, 0x7fff);
/** @type {Converter} */
const toInt32 = (x, name) => toInteger(x, name, -0x80000000, 0x7fffffff);
/** @type {Converter} */
const toUint8 = (x, name) => toInteger(x, name, 0, 0xff);
/** @type {Converter} */
const toUint16 = (x, name) => toInteger(x, name, 0, 0xffff);
/** @type {Converter} */
const toUint32 = (x, name) =>
  typeof x === "number" && x >>> 0 === x ? x : toInteger(x, name, 0, 0xffffffff);
/** @type {Converter} */
const toInt64 = (x, name) =>
  typeof x === "bigint" && BigInt.asIntN(64, x) === x
    ? x
    : BigInt(checkInteger(x, name, -(2n ** 63n), 2n ** 63n - 1n));
/** @type {Converter} */
const toUint64 = (x, name) =>
  typeof x === "bigint" && BigInt.asUintN(64, x) === x
    ? x
    : BigInt(checkInteger(x, name, 0n, 2n ** 64n - 1n));
/** @type {Converter} */
const toFloat = (x, name) => (typeof x === "number" ? x : throwTypeError(name, "a number", x));
/** @type {Converter} */
const toBool = (x, name) => (typeof x === "boolean" ? +x : throwTypeError(name, "a boolean", x));

/** A misspelled field would otherwise be taken as zero. @type {(value: any, keys: string[], name: string) => void} */
function checkFields(value, keys, name) {
  if (!isPlainObject(value)) throwTypeError(name, "an object", value);
  let index = 0;
  for (const key in value) {
    // Fields usually come in the order of their declaration.
    if (key !== keys[index++] && !keys.includes(key) && Object.hasOwn(value, key)) {
      throw new TypeError(`unknown field "${key}" in ${name}; the fields are ${keys.join(", ")}`);
    }
  }
}

/** @type {(value: any, length: number, name: string) => void} */
function checkLength(value, length, name) {
  if (value?.length !== length) throwTypeError(name, `${length} long`, value);
}

/** @returns {never} */
function throwStaleView(/** @type {string} */ name) {
  throw new TypeError(
    `${name} is stale: its buffer was detached, as happens when a module's memory grows. ` +
      "Take a new view, or use memory.array or memory.reserve",
  );
}

/** @type {(value: any, name: string) => void} */
function checkAttached(value, name) {
  if ((value instanceof DataView || value.byteLength === 0) && value.buffer.detached) {
    throwStaleView(name);
  }
}
