// Decodes what a program prints, up to a limit.

const limitBytes = 1 << 20;
const limitNotice = "\n[Output stops here: the playground shows the first 1 MiB.]\n";

/** The most UTF-16 code units that one Printer sends. */
export const maxPrintedLength = limitBytes + limitNotice.length;

/** Buffers nothing: a program in an infinite loop would never let a timer flush the buffer. */
export class Printer {
  private readonly decoder = new TextDecoder();
  private remainingBytes = limitBytes;

  constructor(private readonly send: (text: string) => void) {}

  write(bytes: Uint8Array): void {
    if (this.remainingBytes < 0) return;
    const text = this.decoder.decode(bytes.subarray(0, this.remainingBytes), { stream: true });
    this.remainingBytes -= bytes.length;
    this.send(this.remainingBytes < 0 ? text + limitNotice : text);
  }
}
