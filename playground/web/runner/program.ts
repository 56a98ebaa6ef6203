// One instance of a compiled module, with the few WASI calls that it may import.

import type { Frame, FrameRequest } from "./messages";
import type { Printer } from "./printer";
import { readFailure, type Shared } from "./threads";
import { findTrapPosition } from "./traps";

const wasi = "wasi_snapshot_preview1";
const standardError = 2;
const maxErrorLength = 2000;

/** What WebAssembly passes and returns. An i64 is a bigint. */
export type Word = number | bigint;

interface Exports {
  memory: WebAssembly.Memory;
  lanewise_alloc(bytes: number): number;
  lanewise_free(pointer: number): void;
  lanewise_stack_overflow?: WebAssembly.Global;
  lanewise_trap_message?(): number;
  [name: string]: unknown;
}

export class Program {
  private readonly exports: Exports;
  /** What the program has written to standard error: the message of a failed assert. */
  private errorText = "";
  private pixels = { address: 0, bytes: 0 };

  constructor(
    module: WebAssembly.Module,
    private readonly printer: Printer,
    private readonly lines: string,
    private readonly shared?: Shared,
    /** The functions that an instrumented build imports. */
    instrumentation: WebAssembly.ModuleImports = {},
  ) {
    const foreign = WebAssembly.Module.imports(module).filter((entry) => entry.module === "env");
    if (foreign.length > 0) {
      const names = foreign.map((entry) => entry.name).join(", ");
      throw new Error(
        `It calls ${names}, which it does not define, and the playground has no C code to link. ` +
          "Define it in ISPC, or download the module and supply it yourself.",
      );
    }
    const lanewise: WebAssembly.ModuleImports = shared
      ? { memory: shared.memory }
      : instrumentation;
    const instance = new WebAssembly.Instance(module, { [wasi]: this.systemCalls(), lanewise });
    this.exports = instance.exports as unknown as Exports;
  }

  /** Calls an export. Whatever goes wrong is thrown as an Error worded for the visitor. */
  call(name: string, ...values: Word[]): Word | undefined {
    try {
      const result = (this.exports[name] as (...values: Word[]) => Word | undefined)(...values);
      this.printWarnings();
      return result;
    } catch (error) {
      const position = findTrapPosition(error, this.lines);
      if (this.exports.lanewise_stack_overflow?.value === 1 || error instanceof RangeError) {
        throw new Error(
          `${position}Stack overflow: the recursion is too deep, or local arrays too large.`,
        );
      }
      if (error instanceof WebAssembly.RuntimeError) {
        const elsewhere = this.shared && readFailure(this.shared);
        throw new Error(
          elsewhere || `${position}Trap: ${this.readTrapMessage() || error.message}.`,
        );
      }
      throw error;
    }
  }

  /** What a call that returns has written to standard error is warnings from its run-time checks. */
  private printWarnings(): void {
    if (this.errorText === "") return;
    this.printer.write(new TextEncoder().encode(this.errorText));
    this.errorText = "";
  }

  /** Returns the message that the compiler attached to the last trap, or "". */
  private readTrapMessage(): string {
    const address = this.exports.lanewise_trap_message?.() ?? 0;
    if (address === 0) return "";
    const text = new Uint8Array(this.exports.memory.buffer, address >>> 0);
    return new TextDecoder().decode(text.slice(0, text.indexOf(0)));
  }

  draw(name: string, request: FrameRequest): Frame {
    const bytes = request.width * request.height * 4;
    if (bytes !== this.pixels.bytes) this.allocatePixels(bytes);
    const before = performance.now();
    this.call(name, request.width, request.height, request.time, this.pixels.address);
    const milliseconds = performance.now() - before;
    const pixels = new Uint8ClampedArray(this.bytes(this.pixels.address, bytes));
    return {
      width: request.width,
      height: request.height,
      time: request.time,
      pixels,
      milliseconds,
    };
  }

  /** Returns 0 if there is no free space. */
  allocate(bytes: number): number {
    return this.exports.lanewise_alloc(bytes) >>> 0;
  }

  private allocatePixels(bytes: number): void {
    if (this.pixels.address !== 0) this.exports.lanewise_free(this.pixels.address);
    const address = this.allocate(bytes);
    if (address === 0) throw new Error("There is no memory left for the picture.");
    this.bytes(address, bytes).fill(0);
    this.pixels = { address, bytes };
  }

  // Views are made afresh, because growing the memory detaches its buffer. Addresses arrive signed.
  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, address >>> 0, length);
  }

  view(address: number): DataView {
    return new DataView(this.exports.memory.buffer, address >>> 0);
  }

  private systemCalls(): WebAssembly.ModuleImports {
    return {
      fd_write: (file: number, vectors: number, count: number, written: number) => {
        const list = this.view(vectors);
        let total = 0;
        for (let i = 0; i < count; i++) {
          const length = list.getUint32(8 * i + 4, true);
          // A decoder rejects shared memory.
          this.write(file, this.bytes(list.getUint32(8 * i, true), length).slice());
          total += length;
        }
        this.view(written).setUint32(0, total, true);
        return 0;
      },
      clock_time_get: (_clock: number, _precision: bigint, result: number) => {
        const now = performance.now() + performance.timeOrigin; // the same in every worker
        this.view(result).setBigUint64(0, BigInt(Math.round(now * 1e6)), true);
        return 0;
      },
      proc_exit: (status: number) => {
        throw new Error(this.errorText.trim() || `It exited with status ${status}.`);
      },
    };
  }

  private write(file: number, bytes: Uint8Array): void {
    if (file !== standardError) {
      this.printer.write(bytes);
    } else if (this.errorText.length < maxErrorLength) {
      this.errorText += new TextDecoder().decode(bytes);
    }
  }
}
