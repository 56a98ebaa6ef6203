// The Call and Benchmark tabs for one program. The page loads this file when it first needs either.

import { BenchmarkTab } from "./benchmark";
import { CallTab } from "./call";
import type { CallTask } from "./messages";
import { type Build, buildWithBounds, type Host } from "./session";

export class Workbench {
  readonly call: CallTab;
  readonly benchmark: BenchmarkTab;
  private latest?: { key: string; build: Promise<Build> };
  private shown?: Build;
  private refreshing = false;

  constructor(private readonly host: Host) {
    this.call = new CallTab(host, () => this.current());
    this.benchmark = new BenchmarkTab(host, () => this.current(), this.call);
  }

  /** Brings the tabs up to date. Text with errors leaves them as they are. */
  async refresh(callIsOpen: boolean): Promise<void> {
    this.benchmark.markIfOutdated();
    if (this.refreshing) return;
    this.refreshing = true;
    const built = await this.current().catch(() => undefined);
    this.refreshing = false;
    if (built) this.benchmark.update(built);
    if (built && callIsOpen) this.call.follow();
  }

  /** Returns the call in the form, or undefined if the program exports nothing. */
  async getCall(): Promise<CallTask | undefined> {
    const build = await this.current();
    if (build.exports.length === 0) return undefined;
    const task = await this.call.task(build, this.call.chosen);
    return task.kind === "call" ? task : undefined;
  }

  stop(): void {
    this.call.stop();
    this.benchmark.stop();
  }

  /** Compiles the program as it stands, and again if it has changed meanwhile. */
  private async current(): Promise<Build> {
    const keyOf = () => JSON.stringify({ ...this.host.request(), emit: [] });
    const key = keyOf();
    if (this.latest?.key !== key)
      this.latest = {
        key,
        build: buildWithBounds(this.host, { ...this.host.request(), runtimeChecks: true }),
      };
    const built = await this.latest.build.catch((error: Error) => error);
    if (key !== keyOf()) return this.current();
    if (built instanceof Error) throw new Error(`The program does not compile: ${built.message}`);
    if (built !== this.shown) this.call.update(built);
    this.shown = built;
    return built;
  }
}
