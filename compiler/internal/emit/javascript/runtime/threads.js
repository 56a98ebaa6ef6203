/** Runs in each worker, from its own text, and so may use nothing around it. */
function runWorker() {
  const scope = /** @type {any} */ (globalThis);
  const port = scope.process?.getBuiltinModule("node:worker_threads").parentPort ?? scope;
  port.onmessage = (/** @type {MessageEvent} */ { data }) => {
    const { module, memory, threadBlock, failure, timeOrigin } = data;
    /** @type {(clock: number, precision: bigint, result: number) => void} */
    const clock_time_get = (_clock, _precision, result) => {
      const now = performance.now() + performance.timeOrigin - timeOrigin;
      new DataView(memory.buffer).setBigUint64(result >>> 0, BigInt(Math.round(now * 1e6)), true);
    };
    // The module leaves its printing and its exit to the first thread.
    const wasi = { clock_time_get, fd_write() {}, proc_exit() {} };
    const imports = { lanewise: { memory }, wasi_snapshot_preview1: wasi };
    const exports = /** @type {any} */ (new WebAssembly.Instance(module, imports).exports);
    port.postMessage("working");
    try {
      exports.lanewise_work(threadBlock);
    } catch (/** @type {any} */ error) {
      const overflowed = error instanceof RangeError || exports.lanewise_stack_overflow.value;
      if (Atomics.compareExchange(failure, 0, 0, overflowed ? 2 : 1) !== 0) return;
      failure.set(new TextEncoder().encode(error.message).subarray(0, failure.length - 2), 1);
      exports.lanewise_stop();
    }
  };
  port.postMessage("ready");
}

/** An instance whose tasks and thread groups also run in workers, wherever memory can be shared. */
class ThreadedInstance extends Instance {
  /** @type {any[]} */
  workers = [];
  /** Each buffer that the memory has had. @type {WeakSet<ArrayBufferLike>} */
  buffers = new WeakSet();
  /** 1 after a worker's trap, or 2 if it overflowed its stack; then the message and a zero. @type {Uint8Array} */
  failure = new Uint8Array(1);

  /** @type {Instance["start"]} */
  async start(module, adapters, options = {}) {
    const scope = /** @type {any} */ (globalThis);
    const node = scope.process?.getBuiltinModule?.("node:worker_threads");
    const cores = node
      ? scope.process.getBuiltinModule("node:os").availableParallelism()
      : (scope.navigator?.hardwareConcurrency ?? 1);
    const { threads = cores } = options;
    if (!(Number.isInteger(threads) && threads >= 1))
      throwTypeError("threads", "1 or more", threads);
    const memory = new WebAssembly.Memory({ initial: 1, maximum: 65536, shared: true });
    await super.start(module, adapters, options, { lanewise: { memory } });
    // A worker could not call the caller's functions.
    if (!(node || scope.crossOriginIsolated) || Object.keys(adapters).length > 0) return;

    this.failure = new Uint8Array(new SharedArrayBuffer(256));
    const source = `(${runWorker})()`;
    const url = node ? "" : URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const startWorker = () =>
      this.addWorker(node ? new node.Worker(source, { eval: true }) : new Worker(url));
    await Promise.all(Array.from({ length: threads - 1 }, startWorker));
    if (url) URL.revokeObjectURL(url);
  }

  /** Leaves the worker out if it fails to start, or if its stack does not fit in the memory. */
  async addWorker(/** @type {any} */ worker) {
    const receiveMessage = () =>
      new Promise((resolve) => {
        if (worker.once) worker.once("message", resolve).once("error", () => resolve(""));
        else worker.onmessage = worker.onerror = (/** @type {any} */ e) => resolve(e.data);
      });
    const maySleep = typeof document === "undefined";
    const threadBlock = (await receiveMessage()) && this.call("lanewise_new_thread", maySleep);
    if (!threadBlock) return worker.terminate();
    const { module, failure } = this;
    const { memory } = this.exports;
    worker.postMessage({
      module,
      memory,
      threadBlock,
      failure,
      timeOrigin: performance.timeOrigin,
    });
    await receiveMessage();
    worker.unref?.();
    this.workers.push(worker);
  }

  /** Any thread may grow a shared memory, and that detaches nothing. */
  refreshViews() {
    if (this.exports.memory.buffer === this.buffer) return;
    this.replaceViews();
    this.buffers.add(this.buffer);
  }

  ownsBuffer(/** @type {ArrayBufferLike} */ buffer) {
    return this.buffers.has(buffer);
  }

  fail(/** @type {unknown} */ cause) {
    const error = super.fail(cause);
    const [kind, ...message] = this.failure.subarray(0, this.failure.indexOf(0));
    this.close();
    if (!kind || !(error instanceof WebAssembly.RuntimeError)) return error;
    if (kind === 2) return new RangeError("the program overflowed its stack");
    return new WebAssembly.RuntimeError(new TextDecoder().decode(Uint8Array.from(message)));
  }

  close() {
    this.stopped ??= { cause: new Error("its threads were closed") };
    this.exports.lanewise_stop();
    for (const worker of this.workers.splice(0)) worker.terminate();
  }

  createThreads() {
    return { count: this.workers.length + 1, close: () => this.close() };
  }
}
