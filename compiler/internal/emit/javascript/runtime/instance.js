/** @typedef {Record<string, (f: Function) => Function>} Adapters Wrap each import for the module. */

/** An instance of a module, and what it imports. */
class Instance {
  /** @type {any} */
  exports;
  /** @type {any} */
  module;
  /** Why a call did not return. It may have left the heap and the stack inconsistent. @type {any} */
  stopped = null;
  /** What was printed after the last newline. */
  partialLine = "";
  stderr = "";
  /** The memory's buffer and two views of it, as of the last refreshViews. @type {ArrayBufferLike} */
  buffer = new ArrayBuffer(0);
  bytes = new Uint8Array(0);
  view = new DataView(this.buffer);
  /** The last view that memory.view returned for each address. @type {Map<number, any>} */
  userViews = new Map();
  /** A block of the heap that calls reuse for their arguments. */
  blockAddress = 0;
  blockSize = 0;
  isBlockInUse = false;

  /** @type {(module: WebAssembly.Module, adapters: Adapters, options: any, otherImports?: object) => Promise<void>} */
  async start(module, adapters, { imports = {}, print, reserve = 0 } = {}, otherImports = {}) {
    const env = Object.create(null);
    for (const { name } of WebAssembly.Module.imports(module).filter((i) => i.module === "env")) {
      const f = getOwn(imports, name);
      if (typeof f !== "function") throwTypeError(`imports.${name}`, "a function", f);
      env[name] = adapters[name](f);
    }
    const wasi = this.createWasi(print ?? ((/** @type {string} */ text) => this.log(text)));
    const allImports = { env, wasi_snapshot_preview1: wasi, ...otherImports };
    this.module = module;
    this.exports = (await WebAssembly.instantiate(module, allImports)).exports;
    this.refreshViews();
    this.reserve(reserve);
  }

  /** Growth detaches the buffer, which empties `bytes`. */
  refreshViews() {
    if (this.bytes.length === 0) this.replaceViews();
  }

  replaceViews() {
    if (this.bytes.length === 0) {
      for (const view of this.userViews.values()) markStale(view);
      this.userViews.clear();
    }
    this.buffer = this.exports.memory.buffer;
    this.bytes = new Uint8Array(/** @type {ArrayBuffer} */ (this.buffer));
    this.view = new DataView(this.buffer);
  }

  ownsBuffer(/** @type {ArrayBufferLike} */ buffer) {
    return buffer === this.buffer;
  }

  /** The console takes complete lines. */
  log(/** @type {string} */ text) {
    const lines = (this.partialLine + text).split("\n");
    this.partialLine = lines.pop() ?? "";
    for (const line of lines) console.log("%s", line);
  }

  /** @returns {Record<string, (...words: any[]) => number>} */
  createWasi(/** @type {(text: string) => void} */ print) {
    const decoder = new TextDecoder();
    return {
      fd_write: (file, vectors, count, written) => {
        this.refreshViews();
        const getWord = (/** @type {number} */ n) =>
          this.view.getUint32((vectors >>> 0) + 4 * n, true);
        let [text, total] = ["", 0];
        for (let n = 0; n < 2 * count; n += 2) {
          // A decoder rejects shared memory, so this is a copy.
          const bytes = this.bytes.slice(getWord(n), getWord(n) + getWord(n + 1));
          text += decoder.decode(bytes, { stream: true });
          total += bytes.length;
        }
        this.view.setUint32(written >>> 0, total, true);
        if (file === 2) this.stderr += text;
        else print(text);
        return 0;
      },
      proc_exit: () => {
        throw new Error(this.stderr.trim());
      },
      clock_time_get: (_clock, _precision, result) => {
        this.refreshViews();
        this.view.setBigUint64(result >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
    };
  }

  beforeCall() {
    if (this.stopped !== null) {
      throw new Error("the module has stopped: load it again", this.stopped);
    }
  }

  afterCall() {
    if (this.partialLine !== "") this.log("\n");
    if (this.bytes.length === 0) this.replaceViews();
  }

  /** Stops the instance after a call has thrown, and returns the error for the caller. */
  fail(/** @type {unknown} */ cause) {
    this.stopped = { cause };
    this.afterCall();
    const hasOverflowed = this.exports.lanewise_stack_overflow?.value;
    return hasOverflowed ? new RangeError("the program overflowed its stack") : cause;
  }

  /** Calls one of the runtime's exports. @type {(name: string, word: any) => number} */
  call(name, word) {
    this.beforeCall();
    try {
      return this.exports[name](word) >>> 0;
    } catch (cause) {
      throw this.fail(cause);
    } finally {
      this.refreshViews();
    }
  }

  allocate(/** @type {number} */ size) {
    if (!Number.isInteger(size)) throwTypeError("a number of bytes", "an integer", size);
    const address = size >= 0 && size < 2 ** 32 ? this.call("lanewise_alloc", size) : 0;
    if (!address) throw new RangeError(`out of memory: cannot allocate ${size} bytes`);
    return address;
  }

  /** The heap never shrinks, so the freed bytes serve later allocations. */
  reserve(/** @type {number} */ size) {
    if (size !== 0) this.call("lanewise_free", this.allocate(size));
  }

  acquireBlock(/** @type {number} */ size) {
    if (size > maxRetainedBytes || this.isBlockInUse) return this.allocate(size);
    if (size > this.blockSize) {
      const capacity = 2 ** Math.ceil(Math.log2(size));
      const previous = this.blockAddress;
      this.blockAddress = this.allocate(capacity);
      this.blockSize = capacity;
      this.call("lanewise_free", previous);
    }
    this.isBlockInUse = true;
    return this.blockAddress;
  }

  releaseBlock(/** @type {number} */ address) {
    if (address === this.blockAddress) this.isBlockInUse = false;
    else if (this.stopped === null) this.call("lanewise_free", address);
  }
}
