// Answers questions about the steps of one compilation.

import type { Change, PassRun, Result } from "../protocol";
import { exact } from "../wording";

export const [lowerStep, editStep] = ["lower#1", "edit#1"];

export class Trace {
  readonly runs: PassRun[];

  constructor({ frontEnd, trace = [] }: Partial<Result> = {}) {
    this.runs = frontEnd ? [frontEnd, ...trace] : [];
  }

  /** A pass's name alone means its first run that changes the symbol, or the program's own code. */
  find(step: string, symbol = ""): PassRun | undefined {
    const named = this.runs.filter((run) => run.step === step || run.name === step);
    const changesIt = (change: Change) => (symbol ? change.symbol === symbol : !change.library);
    return named.find((run) => run.changes?.some(changesIt)) ?? named[0];
  }

  /** What is in the module around a step. Those that it changes come first. */
  symbolsAt(at: PassRun, library: boolean): Change[] {
    const present = new Map<string, Change>();
    for (const run of this.runs.slice(0, this.runs.indexOf(at))) {
      for (const change of changesOf(run, library)) {
        if (change.after < 0) present.delete(change.symbol);
        else present.set(change.symbol, { ...change, before: change.after });
      }
    }
    const changes = changesOf(at, library);
    for (const { symbol } of changes) present.delete(symbol);
    return [...changes, ...present.values()];
  }

  /** A number tells the runs of a pass apart, if it has several. */
  title(run: PassRun): string {
    const isRepeated = this.runs.some((other) => other !== run && other.name === run.name);
    return isRepeated ? run.step.replace("#", " #") : run.name;
  }
}

export function changesOf(run: PassRun, library: boolean): Change[] {
  return (run.changes ?? []).filter((change) => library || !change.library);
}

export function growth(changes: Change[]): number {
  return changes.reduce(
    (sum, { before, after }) => sum + Math.max(after, 0) - Math.max(before, 0),
    0,
  );
}

export function signed(n: number): string {
  return (n > 0 ? "+" : n < 0 ? "−" : "±") + exact(Math.abs(n));
}

export function duration({ microseconds }: PassRun): string {
  return microseconds < 100
    ? "<0.1 ms"
    : `${(microseconds / 1000).toFixed(microseconds < 10_000 ? 1 : 0)} ms`;
}
