/**
 * @typedef {object} AddressType Describes a pointer, a reference or a buffer.
 * @property {boolean} isReference It addresses exactly one element.
 * @property {boolean} isWritable
 * @property {number} stride
 * @property {string[] | null} arrayClasses The typed arrays that it accepts, or null for any.
 * @property {"scalar" | "array" | "record" | null} element It is null for bytes of no known type.
 * @property {(frame: Frame, at: number, value: any, name: string) => void} write Writes an element.
 * @property {(frame: Frame, view: DataView, at: number, old: any) => any} read
 */

/** The most bytes that are kept between calls, by a frame and in the module's heap. */
const maxRetainedBytes = 1 << 18;
/** Up to this many buffers or objects, a linear search is faster than a Map. */
const maxLinearSearch = 8;
const alignUp = (/** @type {number} */ size) => Math.ceil(size / 64) * 64;

/** Returns entry `index` of a list that is reused by each call. */
const reuseEntry = (
  /** @type {any[]} */ entries,
  /** @type {number} */ index,
  /** @type {new () => any} */ Entry,
) => {
  if (index === entries.length) entries.push(new Entry());
  return entries[index];
};

/** A typed array that is copied to the module for the duration of a call. */
class BorrowedBuffer {
  /** @type {any} */
  value = null;
  /** It is value, unless that is a DataView. @type {any} */
  array = null;
  /** @type {any} */
  buffer = null;
  /** The range of value in buffer. */
  start = 0;
  end = 0;
  isWritable = false;
  /** The frame offsets of its address, and of its copy. */
  slot = 0;
  target = 0;
  /** A view of the copy, which the next call reuses if it can, and what that was made from. @type {any} */
  copy = null;
  copyClass = "";
  /** @type {any} */
  copyBuffer = null;
  copyAddress = 0;
  copySize = 0;

  /** @type {(memory: ArrayBufferLike, address: number) => any} */
  getCopy(memory, address) {
    const className = this.array[Symbol.toStringTag];
    const size = this.end - this.start;
    const isSameRange = this.copyAddress === address && this.copySize === size;
    if (!isSameRange || this.copyBuffer !== memory || this.copyClass !== className) {
      const Class = Reflect.get(globalThis, className);
      this.copy = new Class(memory, address, size / Class.BYTES_PER_ELEMENT);
      this.copyClass = className;
      this.copyBuffer = memory;
      this.copyAddress = address;
      this.copySize = size;
    }
    return this.copy;
  }
}

/** An object or an array whose elements are encoded in the frame. */
class EncodedValue {
  /** @type {any} */
  value = null;
  /** @type {any} */
  type = null;
  name = "";
  isList = false;
  target = 0;
}

/**
 * The arguments of one call. They are first checked and encoded here, with a note of each address
 * that is still to be filled in. The frame and its borrowed buffers are then copied to one block of
 * the module's heap. Each function reuses its frame, so a call does not allocate.
 */
class Frame {
  view = new DataView(new ArrayBuffer(256));
  size = 0;
  /** The address of the block, or 0. */
  base = 0;
  isInUse = false;
  /** @type {BorrowedBuffer[]} */
  borrowed = [];
  borrowedCount = 0;
  /** This is a queue, not a recursion, since a linked list can be of any length. @type {EncodedValue[]} */
  encoded = [];
  encodedCount = 0;
  /** @type {Map<any, EncodedValue> | null} */
  encodedByValue = null;
  /** Pairs of a slot and the frame offset whose address goes in it. @type {number[]} */
  relocations = [];
  relocationCount = 0;
  /** @type {Map<number, any> | null} */
  valuesByAddress = null;

  constructor(/** @type {Instance} */ instance) {
    this.instance = instance;
  }

  /** Returns a frame that starts with `size` zeros: this one, unless an import is calling back. */
  begin(/** @type {number} */ size) {
    const frame = this.isInUse ? new Frame(this.instance) : this;
    this.instance.refreshViews();
    frame.isInUse = true;
    frame.allocate(size);
    return frame;
  }

  /** Returns the offset of `size` new zeros, aligned for any type of that size. This may replace `view`. */
  allocate(/** @type {number} */ size) {
    const offset = size < 32 ? this.size : alignUp(this.size);
    this.size = offset + Math.ceil(size / 16) * 16;
    if (this.size > this.view.byteLength) {
      this.view = new DataView(this.view.buffer.transfer(2 * this.size));
    }
    const { view } = this;
    for (let at = offset; at < offset + size; at += 4) view.setInt32(at, 0, true);
    return offset;
  }

  /** @type {(slot: number, target: number) => number} */
  relocate(slot, target) {
    this.relocations[this.relocationCount++] = slot;
    this.relocations[this.relocationCount++] = target;
    return target;
  }

  /** Writes the address of `value`, and returns its byte length. @type {(type: AddressType, slot: number, value: any, name: string) => number} */
  writeAddress(type, slot, value, name) {
    if (isView(value)) {
      checkAttached(value, name);
      if (type.isReference && type.element === "array") return this.encode(type, slot, value, name);
      const { arrayClasses, stride } = type;
      const className = value[Symbol.toStringTag];
      if (arrayClasses && className !== arrayClasses[0] && !arrayClasses.includes(className)) {
        throwTypeError(name, `an array or ${arrayClasses[0]}`, value);
      }
      const { byteLength } = value;
      if (byteLength % stride || (type.isReference && !byteLength)) {
        throwTypeError(name, `made of whole elements of ${stride} bytes`, value);
      }
      this.borrow(slot, value, byteLength, type.isWritable);
      return byteLength;
    }
    if (value instanceof Pointer) {
      this.view.setUint32(slot, value.address, true);
      return value.byteLength;
    }
    if (!type.isReference && (value === null || value === undefined)) return 0;
    return this.encode(type, slot, value, name);
  }

  /** @type {(at: number, count: number) => void} */
  writeCount(at, count) {
    this.view.setUint32(at, count, true);
  }

  /** @type {(slot: number, value: any, byteLength: number, isWritable: boolean) => void} */
  borrow(slot, value, byteLength, isWritable) {
    const { buffer, byteOffset } = value;
    if (this.instance.ownsBuffer(buffer)) {
      this.view.setUint32(slot, byteOffset, true);
      return;
    }
    const entry = reuseEntry(this.borrowed, this.borrowedCount++, BorrowedBuffer);
    entry.value = value;
    entry.array = value[Symbol.toStringTag] === "DataView" ? getBytes(value) : value;
    entry.buffer = buffer;
    entry.start = byteOffset;
    entry.end = byteOffset + byteLength;
    entry.isWritable = isWritable;
    entry.slot = slot;
  }

  /** Queues an array or an object for copyIn. @type {(type: AddressType, slot: number, value: any, name: string) => number} */
  encode(type, slot, value, name) {
    const { isReference, isWritable, element } = type;
    if (!element) throwTypeError(name, "a typed array or a Pointer", value);
    const isList = Array.isArray(value) && !(isReference && element === "array");
    const needsList = isReference
      ? isWritable && element === "scalar" && value !== undefined
      : element !== "record";
    if (needsList && !isList) throwTypeError(name, "an array or a typed array", value);
    if (isReference && isList) checkLength(value, 1, name);
    const size = type.stride * (isList ? value.length : 1);
    let entry = this.findEncoded(value);
    if (entry?.type.write !== type.write || entry.type.stride !== type.stride) {
      entry = /** @type {EncodedValue} */ (
        reuseEntry(this.encoded, this.encodedCount++, EncodedValue)
      );
      entry.value = value;
      entry.type = type;
      entry.name = name;
      entry.isList = isList;
      entry.target = this.allocate(Math.max(size, 1));
      this.encodedByValue?.set(value, entry);
    }
    if (isWritable) entry.type = type;
    this.relocate(slot, entry.target);
    return size;
  }

  /** An object that is reached twice has one address. @type {(value: any) => EncodedValue | undefined} */
  findEncoded(value) {
    if (typeof value !== "object") return undefined;
    if (this.encodedCount > maxLinearSearch) {
      this.encodedByValue ??= new Map(
        this.encoded.slice(0, this.encodedCount).map((entry) => [entry.value, entry]),
      );
      return this.encodedByValue.get(value);
    }
    for (let n = this.encodedCount - 1; n >= 0; n--) {
      if (this.encoded[n].value === value) return this.encoded[n];
    }
    return undefined;
  }

  mayOverlap() {
    if (this.borrowedCount > maxLinearSearch) return true;
    for (let n = 1; n < this.borrowedCount; n++) {
      const { buffer, start, end } = this.borrowed[n];
      for (let m = 0; m < n; m++) {
        const other = this.borrowed[m];
        if (other.buffer === buffer && other.start < end && start < other.end) return true;
      }
    }
    return false;
  }

  /** Assigns each borrowed buffer's target, and returns the block's size. */
  layOutBorrowed() {
    if (this.mayOverlap()) return this.layOutOverlapping();
    let size = alignUp(this.size);
    for (let n = 0; n < this.borrowedCount; n++) {
      const entry = this.borrowed[n];
      entry.target = size;
      size += alignUp(Math.max(1, entry.end - entry.start));
    }
    return size;
  }

  /** Buffers that overlap in JavaScript overlap in the module. */
  layOutOverlapping() {
    const entries = this.borrowed.slice(0, this.borrowedCount).sort((a, b) => a.start - b.start);
    let size = this.size;
    for (const group of Map.groupBy(entries, (entry) => entry.buffer).values()) {
      let end = 0; // of the group so far, which is at size in the block
      for (const entry of group) {
        if (entry.start >= end) {
          end = entry.start;
          size = alignUp(size + 1) + (end % 8); // keeps every element type aligned
        }
        entry.target = size - (end - entry.start);
        size += Math.max(0, entry.end - end);
        end = Math.max(end, entry.end);
      }
    }
    return alignUp(size + 1);
  }

  /** Copies the arguments to the module. `isAddressed` says that the call needs the frame's own address. */
  copyIn(/** @type {boolean} */ isAddressed) {
    for (let n = 0; n < this.encodedCount; n++) {
      const { value, type, name, isList, target } = this.encoded[n];
      if (!isList) type.write(this, target, value, name);
      for (let index = 0; isList && index < value.length; index++) {
        type.write(this, target + index * type.stride, value[index], name);
      }
    }
    const hasBlocks = isAddressed || this.relocationCount > 0;
    if (!hasBlocks && this.borrowedCount === 0) return;
    const { instance, view, relocations } = this;
    const base = instance.acquireBlock(this.layOutBorrowed());
    this.base = base;
    for (let n = 0; n < this.relocationCount; n += 2) {
      view.setUint32(relocations[n], base + relocations[n + 1], true);
    }
    for (let n = 0; n < this.borrowedCount; n++) {
      const entry = this.borrowed[n];
      view.setUint32(entry.slot, base + entry.target, true);
      entry.getCopy(instance.buffer, base + entry.target).set(entry.array);
    }
    if (hasBlocks) this.copyBytes(0, this.size, base);
  }

  /** Copies part of the frame to the module, without allocating a view. @type {(offset: number, size: number, address: number) => void} */
  copyBytes(offset, size, address) {
    this.instance.refreshViews();
    const source = this.view;
    const destination = this.instance.view;
    let n = 0;
    for (; n + 4 <= size; n += 4) {
      destination.setInt32(address + n, source.getInt32(offset + n, true), true);
    }
    for (; n < size; n++) destination.setUint8(address + n, source.getUint8(offset + n));
  }

  /** Nothing could free a copy that an import returned. */
  checkImportResult(/** @type {unknown} */ value) {
    if (this.borrowedCount > 0 || this.relocationCount > 0) {
      throwTypeError("an address in an import's result", "a Pointer", value);
    }
  }

  /** Copies back what the module may have written. */
  copyOut() {
    const { instance, base } = this;
    instance.refreshViews();
    for (let n = 0; n < this.borrowedCount; n++) {
      const entry = this.borrowed[n];
      if (entry.isWritable) entry.array.set(entry.getCopy(instance.buffer, base + entry.target));
    }
    for (let n = 0; n < this.encodedCount; n++) {
      const { value, type, isList, target } = this.encoded[n];
      if (!type.isWritable) continue;
      if (!isList) type.read(this, instance.view, base + target, value);
      for (let index = 0; isList && index < value.length; index++) {
        const at = base + target + index * type.stride;
        value[index] = type.read(this, instance.view, at, value[index]);
      }
    }
  }

  /** Returns the argument that is at `address`, a Pointer or null. @type {(address: number, old?: any) => any} */
  readAddress(address, old) {
    if (!address) return null;
    if (old instanceof Pointer && old.address === address) return old;
    if (isView(old) && old.byteOffset === address && this.instance.ownsBuffer(old.buffer)) {
      return old;
    }
    if (!this.base) return new Pointer(address);
    this.valuesByAddress ??= new Map(
      [...this.borrowed.slice(0, this.borrowedCount), ...this.encoded.slice(0, this.encodedCount)]
        .filter(({ value }) => typeof value === "object")
        .map(({ target, value }) => [this.base + target, value]),
    );
    return this.valuesByAddress.get(address) ?? new Pointer(address);
  }

  /** Releases the block, and every reference to the arguments. */
  end() {
    const { borrowed, encoded, base } = this;
    for (let n = 0; n < this.borrowedCount; n++) {
      borrowed[n].value = borrowed[n].array = borrowed[n].buffer = null;
    }
    for (let n = 0; n < this.encodedCount; n++) encoded[n].value = null;
    if (this.size > maxRetainedBytes) {
      this.view = new DataView(new ArrayBuffer(256));
      borrowed.length = encoded.length = this.relocations.length = 0;
    }
    this.size = this.base = this.borrowedCount = this.encodedCount = this.relocationCount = 0;
    this.encodedByValue = this.valuesByAddress = null;
    this.isInUse = false;
    if (base) this.instance.releaseBlock(base);
  }
}
