// A task that the visitor starts and can stop: its buttons, its status and its failure.

import { button, create } from "../dom";

export class Activity {
  readonly button = create("button", { type: "submit", className: "icon play primary" });
  readonly stopButton = button("Stop", () => this.stop(), {
    className: "icon stop outlined",
    disabled: true,
  });
  readonly status = create("span", { className: "hint", role: "status" });
  readonly failure = create("p", { className: "failure", role: "alert" });
  private running?: AbortController;

  /** Ends the work that is under way. The new work must look at its signal after each wait. */
  async start(work: (signal: AbortSignal) => Promise<string>): Promise<void> {
    this.running?.abort();
    const running = new AbortController();
    const { signal } = running;
    this.show(running, "Running");
    this.failure.textContent = "";
    try {
      const summary = await work(signal);
      if (!signal.aborted) this.end(summary);
    } catch (error) {
      if (signal.aborted) return;
      this.end("Failed");
      this.failure.textContent = (error as Error).message;
    }
  }

  stop(): void {
    if (!this.running) return;
    this.running.abort();
    this.end("Stopped");
  }

  reset(): void {
    this.stop();
    this.status.textContent = this.failure.textContent = "";
  }

  private end(summary: string): void {
    if (document.activeElement === this.stopButton) this.button.focus();
    this.show(undefined, summary);
  }

  private show(running: AbortController | undefined, status: string): void {
    this.running = running;
    this.stopButton.disabled = !running;
    this.status.textContent = status;
  }
}
