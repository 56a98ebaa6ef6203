// Times one task at several numbers of lanes. Every timed run starts from the same memory.

import type { Program } from "../runner/program";
import { counted } from "../wording";
import { compare, type Results } from "./agreement";
import type { Job, Measurement } from "./messages";
import { Trial } from "./trial";

/** Long enough for the browser to have replaced its quick first translation of the module. */
const warmUpMilliseconds = 200;
/** A browser's clock may move in steps of a millisecond. */
const sampleMilliseconds = 25;
const rounds = { least: 3, most: 15, milliseconds: 8000 };
const blockWords = 64;

/** Gives the browser a turn, in which it can install optimized code. */
const breathe = () => new Promise((resolve) => setTimeout(resolve));

interface Contender {
  measurement: Measurement;
  run(): void;
  undo(): void;
}

export async function benchmark(jobs: Job[], tell: (news: string) => void) {
  const measurements: Measurement[] = [];
  const contenders: Contender[] = [];
  let reference: Results | undefined;
  for (const job of jobs) {
    const { lanes } = job;
    const measurement: Measurement = {
      lanes,
      verdict: "same",
      details: [],
      samples: [],
      runsPerSample: 1,
    };
    measurements.push(measurement);
    tell(`Checking and warming up ${counted(lanes, "lane")}`);
    try {
      const { run, undo, results } = check(job);
      reference ??= results;
      Object.assign(measurement, compare(reference, results));
      const contender = { measurement, run, undo };
      await warmUp(contender);
      contenders.push(contender);
    } catch (error) {
      Object.assign(measurement, { verdict: "failed", details: [(error as Error).message] });
    }
  }
  await race(contenders, tell);
  return measurements;
}

/** Makes the run whose results are compared, and learns what a run changes. */
function check(job: Job) {
  let printed = "";
  const trial = new Trial(job, (text) => {
    printed += text;
  });
  const { program, run } = trial;
  let start = wordsOf(program).slice();
  const { outputs, overrun, failure = overrun } = trial.observe();
  if (failure) throw new Error(failure);
  trial.mute();
  // The first frame also sets things up, so the second is the one to repeat.
  if (job.task.kind === "compute" && job.task.plan.dispatches.some(({ once }) => once)) {
    start = wordsOf(program).slice();
    run();
  }
  return { run, undo: undoing(program, start), results: { lanes: job.lanes, outputs, printed } };
}

function wordsOf(program: Program): Uint32Array {
  return new Uint32Array(program.view(0).buffer);
}

/** Returns a function that puts back those parts of memory that now differ from `start`. */
function undoing(program: Program, start: Uint32Array): () => void {
  let memory = wordsOf(program);
  const spans: { from: number; to: number }[] = [];
  for (let at = 0; at < start.length; at++) {
    if (memory[at] === start[at]) continue;
    const last = spans.at(-1);
    if (last && at < last.to + blockWords) last.to = at + 1;
    else spans.push({ from: at, to: at + 1 });
  }
  const saved = spans.map(({ from, to }) => ({ from, words: start.slice(from, to) }));
  return () => {
    if (memory.length === 0) memory = wordsOf(program); // it has grown
    for (const { from, words } of saved) memory.set(words, from);
  };
}

/** Also finds how many runs make a sample long enough to time. */
async function warmUp({ measurement, run, undo }: Contender): Promise<void> {
  const end = performance.now() + warmUpMilliseconds;
  for (let longEnough = false; !longEnough || performance.now() < end;) {
    await breathe();
    longEnough = time(measurement.runsPerSample, undo, run) >= sampleMilliseconds;
    if (!longEnough) measurement.runsPerSample *= 2;
  }
}

/** Takes turns, starting each round with another, so that a busy moment falls on all alike. */
async function race(contenders: Contender[], tell: (news: string) => void): Promise<void> {
  const end = performance.now() + rounds.milliseconds;
  for (let round = 0; round < rounds.most; round++) {
    if (round >= rounds.least && performance.now() > end) break;
    tell(`Timing, round ${round + 1} of ${rounds.most}`);
    const first = round % contenders.length;
    for (const contender of [...contenders.slice(first), ...contenders.slice(0, first)]) {
      await breathe();
      sample(contender);
    }
  }
}

function sample({ measurement, run, undo }: Contender): void {
  const runs = measurement.runsPerSample;
  const both = time(runs, undo, run);
  // The least of three, since an interruption here would make the program look fast.
  const part = Math.ceil(runs / 3);
  const undos = Math.min(...[1, 2, 3].map(() => time(part, undo, rest))) / part;
  measurement.samples.push(Math.max(both / runs - undos, 0));
}

function rest(): void {}

function time(runs: number, undo: () => void, run: () => void): number {
  const before = performance.now();
  for (let n = 0; n < runs; n++) {
    undo();
    run();
  }
  return performance.now() - before;
}
