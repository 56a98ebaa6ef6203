// Gives worker.ts one job at a time.

import type { Job } from "./messages";

export class DebugClient {
  private worker?: Worker;
  private waiting?: (error: Error) => void;

  send<Reply>(job: Job): Promise<Reply> {
    this.worker ??= new Worker(new URL("debug-worker.js", import.meta.url), { name: "debugger" });
    const { worker } = this;
    return new Promise((resolve, reject) => {
      this.waiting = reject;
      worker.onerror = (event) => this.abort(event.message || "Its worker did not start.");
      worker.onmessage = ({ data }) => {
        if (data.error !== undefined) return this.abort(data.error);
        this.waiting = undefined;
        resolve(data);
      };
      worker.postMessage(job);
    });
  }

  /** Ends the job in hand, if there is one. An idle worker is kept, since it is warm. */
  abort(reason = "Stopped."): void {
    if (!this.waiting) return;
    this.worker?.terminate();
    this.waiting(new Error(reason));
    this.worker = this.waiting = undefined;
  }
}
