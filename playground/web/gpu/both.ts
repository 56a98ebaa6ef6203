// Runs one program on the CPU and on WebGPU from the same start, and measures how the results differ.

import type { Compiled } from "../compiler/client";
import type { ComputePlan, RunPlan } from "../protocol";
import { type Engine, startOnCPU, startOnGPU } from "../runner/engine";
import type { Frame, FrameRequest, Report, Resources, Start } from "../runner/messages";

const frameSeconds = 1 / 60;

export interface Trial {
  compiled: Compiled;
  resources: Resources;
  request: FrameRequest;
  frames: number;
  runnerScript: string;
  site: string;
  signal: AbortSignal;
}

export interface Outcome {
  picture?: Frame;
  /** What the program printed, without the listing of its buffers. */
  printed: string;
  regions: Uint8Array[];
}

export function runBoth(trial: Trial): Promise<[cpu: Outcome, gpu: Outcome]> {
  return Promise.all([
    run(trial, (receive) => startOnCPU(trial.runnerScript, receive)),
    run(trial, (receive) => startOnGPU(trial.site, receive)),
  ]);
}

function run(trial: Trial, start: (receive: (report: Report) => void) => Engine): Promise<Outcome> {
  const { compiled, resources, request, frames, signal } = trial;
  const whole = compiled.result.plan as RunPlan;
  const compute = { ...(whole.compute as ComputePlan), dumps: [] };
  const outcome: Outcome = { printed: "", regions: [] };
  let drawn = 0;
  return new Promise((resolve, reject) => {
    const engine = start((report) => {
      if (report.kind === "printed") {
        outcome.printed += report.text;
      } else if (report.kind === "snapshot") {
        engine.stop();
        resolve({ ...outcome, regions: report.snapshot?.regions ?? [] });
      } else if (report.kind === "failed" || report.kind === "declined") {
        engine.stop();
        const where = report.kind === "failed" ? "the CPU" : "WebGPU";
        reject(new Error(`It did not run on ${where}: ${report.message}`));
      } else {
        if (report.kind === "drawn") outcome.picture = report.frame;
        const next = { ...request, time: request.time + drawn * frameSeconds };
        const goesOn = compute.picture !== undefined && drawn++ < frames;
        engine.send(goesOn ? { kind: "draw", request: next } : { kind: "snapshot" });
      }
    });
    signal.addEventListener("abort", () => {
      engine.stop();
      reject(signal.reason);
    });
    const { module, shader } = compiled;
    const plan = { ...whole, compute };
    engine.send({ kind: "start", module, shader, plan, resources, request } satisfies Start);
  });
}

export interface ImageDifference {
  /** For each pixel, the most that one of its channels differs by. */
  steps: Uint8Array;
  differing: number;
  /** Those that differ by more than rounding explains. */
  beyondOne: number;
  largest: number;
  largestAt: number;
  /** Over all the red, green and blue values. */
  mean: number;
  decibels: number;
}

export function compareImages(cpu: Frame, gpu: Frame): ImageDifference {
  const steps = new Uint8Array(cpu.width * cpu.height);
  let [differing, beyondOne, largest, largestAt, sum, squares] = [0, 0, 0, 0, 0, 0];
  for (let pixel = 0; pixel < steps.length; pixel++) {
    let most = 0;
    for (let at = 4 * pixel; at < 4 * pixel + 3; at++) {
      const step = Math.abs((cpu.pixels[at] ?? 0) - (gpu.pixels[at] ?? 0));
      most = Math.max(most, step);
      sum += step;
      squares += step * step;
    }
    steps[pixel] = most;
    differing += Number(most > 0);
    beyondOne += Number(most > 1);
    if (most > largest) [largest, largestAt] = [most, pixel];
  }
  const values = 3 * steps.length;
  const decibels = 10 * Math.log10(255 ** 2 / (squares / values));
  return { steps, differing, beyondOne, largest, largestAt, mean: sum / values, decibels };
}

/** Threads print in no fixed order on a GPU. */
export function comparePrinted(cpu: string, gpu: string): "same" | "reordered" | "different" {
  const sorted = (text: string) => text.split("\n").sort().join("\n");
  if (cpu === gpu) return "same";
  return sorted(cpu) === sorted(gpu) ? "reordered" : "different";
}
