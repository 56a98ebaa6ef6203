// Printed text in shared memory. A write costs far less than a message, and the page can read it
// while the program's worker is busy, or after that has been terminated.

import { maxPrintedLength } from "./printer";

const headerBytes = Uint32Array.BYTES_PER_ELEMENT;

/** An append-only buffer for one writer and one reader: a length, then UTF-16 code units. */
export class SharedOutput {
  private readonly length: Uint32Array;
  private readonly codeUnits: Uint16Array;
  private readonly decoder = new TextDecoder("utf-16le", { ignoreBOM: true });
  private readIndex = 0;

  constructor(readonly buffer = new SharedArrayBuffer(headerBytes + 2 * maxPrintedLength)) {
    this.length = new Uint32Array(buffer, 0, 1);
    this.codeUnits = new Uint16Array(buffer, headerBytes);
  }

  append(text: string): void {
    const start = Atomics.load(this.length, 0);
    for (let index = 0; index < text.length; index++) {
      this.codeUnits[start + index] = text.charCodeAt(index);
    }
    Atomics.store(this.length, 0, start + text.length);
  }

  /** Returns the text that has been appended since the last call. */
  readNewText(): string {
    const start = this.readIndex;
    this.readIndex = Atomics.load(this.length, 0);
    return this.decoder.decode(this.codeUnits.slice(start, this.readIndex));
  }
}
