// The Compare tab: what the CPU and WebGPU make of one program, side by side, with figures.

import type { Host } from "../call/session";
import type { Compiled } from "../compiler/client";
import { button, create } from "../dom";
import { type ComputePlan, firstError, type Region, type Request } from "../protocol";
import type { Frame, FrameRequest, Resources } from "../runner/messages";
import type { Runner } from "../runner/runner";
import { counted, exact } from "../wording";
import { compareImages, comparePrinted, type ImageDifference, type Outcome, runBoth } from "./both";
import { type BufferDifference, compareBuffers, maxRoundingUlps } from "./compare-buffers";

const frameCounts = [1, 10, 100];
const maxShownText = 20_000;

export class CompareTab {
  private readonly verdict = create("p", { className: "verdict", role: "status" });
  private readonly frames = create("select", { ariaLabel: "Frames to run" });
  private readonly again = button("Compare again", () => this.show(this.request), {
    className: "outlined",
  });
  private readonly findings = create("div", { className: "findings" });
  readonly element = create(
    "div",
    { className: "comparison", tabIndex: 0, role: "group", ariaLabel: "CPU and GPU compared" },
    create("div", { className: "heading" }, this.verdict, this.frames, this.again),
    this.findings,
  );
  private request?: Request;
  private running?: AbortController;

  constructor(
    private readonly host: Host,
    private readonly runner: Runner,
  ) {
    this.frames.append(
      ...frameCounts.map((n) => new Option(`After ${counted(n, "frame")}`, String(n))),
    );
    this.frames.onchange = () => this.show(this.request);
  }

  show(request?: Request): void {
    this.stop();
    this.request = request;
    if (!request) return;
    const running = new AbortController();
    this.running = running;
    this.verdict.textContent = "Running it on both…";
    this.element.ariaBusy = "true";
    this.compare(request, running.signal)
      .catch((error: Error) => running.signal.aborted || this.explain(error.message))
      .then(() => running.signal.aborted || this.finish());
  }

  /** Says why nothing can be compared in this browser. */
  refuse(reason: string): void {
    this.frames.hidden = this.again.hidden = true;
    this.explain(reason);
  }

  stop(): void {
    if (this.running) this.explain("Stopped.");
    this.finish();
  }

  private explain(reason: string): void {
    this.verdict.textContent = reason;
    this.findings.replaceChildren();
  }

  private finish(): void {
    this.running?.abort();
    this.running = undefined;
    this.element.ariaBusy = null;
  }

  private async compare(request: Request, signal: AbortSignal): Promise<void> {
    const compiled = await this.host.compiler.compileAside({ ...request, emit: ["wasm", "wgsl"] });
    const plan = planOf(compiled);
    const resources = await this.host.resources(plan);
    signal.throwIfAborted();
    const frame: FrameRequest = { ...this.runner.shown(), restart: false };
    const frames = Number(this.frames.value);
    const { workerScript: runnerScript, site } = this.runner;
    this.frames.hidden = plan.picture === undefined;
    const trial = { compiled, resources, request: frame, frames, runnerScript, site, signal };
    this.report(plan, resources, await runBoth(trial));
  }

  private report(plan: ComputePlan, resources: Resources, outcomes: [Outcome, Outcome]): void {
    const [cpu, gpu] = outcomes;
    const verdicts: string[] = [];
    const parts: HTMLElement[] = [];
    const rows: [string, string][] = [];
    if (cpu.picture && gpu.picture) {
      const difference = compareImages(cpu.picture, gpu.picture);
      verdicts.push(imageVerdict(difference));
      parts.push(...pictures(cpu.picture, gpu.picture, difference));
    }
    const buffers = (plan.dumps ?? []).map((dump) => {
      const region = plan.regions[dump.region] as Region;
      const found = compareBuffers(region, dump, outcomes, resources[dump.region] !== undefined);
      rows.push([region.name, describeBufferDifference(found)]);
      return found;
    });
    if (buffers.length > 0) verdicts.push(getBufferVerdict(buffers));
    parts.push(figures(rows));
    if (cpu.printed || gpu.printed) {
      verdicts.push(printVerdicts[comparePrinted(cpu.printed, gpu.printed)]);
      const texts = [printout("CPU", cpu.printed), printout("GPU", gpu.printed)];
      parts.push(create("div", { className: "sides" }, ...texts));
    }
    this.verdict.textContent =
      verdicts.join(" ") || "It ran on both, with no picture, text or listed buffer to compare.";
    this.findings.replaceChildren(...parts);
  }
}

const printVerdicts = {
  same: "Both print the same.",
  reordered: "Both print the same lines, in another command.",
  different: "They print different text.",
};

function planOf({ result }: Compiled): ComputePlan {
  const error = firstError(result);
  const unsupportedReason = result.fault ?? (error ?? result.plan?.noWebGPU)?.message;
  const place = error?.line ? ` (${error.file}:${error.line})` : "";
  if (unsupportedReason) throw new Error(`It cannot run on both: ${unsupportedReason}${place}.`);
  if (!result.plan?.compute) throw new Error("There is nothing to run.");
  return result.plan.compute;
}

function getBufferVerdict(buffers: BufferDifference[]): string {
  if (buffers.some(({ differing }) => differing > 0)) return "The buffers differ.";
  if (buffers.some(({ rounded }) => rounded > 0)) return "The buffers differ only by rounding.";
  return "The buffers are the same.";
}

function describeBufferDifference({ count, differing, rounded, worst }: BufferDifference): string {
  if (!worst) return `all ${exact(count)} values are the same`;
  const byRounding = `only by rounding (at most ${maxRoundingUlps} ULP)`;
  const summary = `${exact(differing || rounded)} of ${exact(count)} values differ`;
  const example = `${worst.label} most: ${worst.cpu} on the CPU, ${worst.gpu} on the GPU`;
  if (differing === 0) return `${summary} ${byRounding}, ${example}`;
  return `${summary}, ${example}${rounded ? `; ${exact(rounded)} more ${byRounding}` : ""}`;
}

function share(part: number, whole: number): string {
  return `${Number(((100 * part) / whole).toPrecision(3))}%`;
}

function imageVerdict({ differing, beyondOne, steps }: ImageDifference): string {
  if (differing === 0) return "The pictures are the same.";
  if (beyondOne === 0) return "The pictures differ only by rounding.";
  return `The pictures differ by more than rounding in ${share(beyondOne, steps.length)} of the pixels.`;
}

function imageFigures({ width, time }: Frame, d: ImageDifference): [string, string][] {
  const part = (n: number) =>
    `${exact(n)} of ${exact(d.steps.length)} (${share(n, d.steps.length)})`;
  const at = d.largest ? `, at ${d.largestAt % width}, ${Math.floor(d.largestAt / width)}` : "";
  return [
    ["Pixels that differ", part(d.differing)],
    ["By more than 1", part(d.beyondOne)],
    ["Largest difference", `${d.largest} in 255${at}`],
    ["Mean difference", `${Number(d.mean.toPrecision(3))} in 255`],
    ["Peak signal to noise", d.largest ? `${d.decibels.toFixed(1)} dB` : "infinite"],
    ["Time", `${time.toFixed(2)} s`],
  ];
}

function figures(rows: [string, string][]): HTMLElement {
  const terms = rows.flatMap(([name, text]) => [create("dt", {}, name), create("dd", {}, text)]);
  return create("dl", { hidden: rows.length === 0 }, ...terms);
}

function captioned(caption: string, content: HTMLElement): HTMLElement {
  return create("figure", {}, create("figcaption", {}, caption), content);
}

function printout(device: string, text: string): HTMLElement {
  return captioned(device, create("pre", { tabIndex: 0 }, text.slice(0, maxShownText)));
}

/** The three images and their figures, and a line that tells about the pixel under the pointer. */
function pictures(cpu: Frame, gpu: Frame, difference: ImageDifference): HTMLElement[] {
  const { width, height } = cpu;
  const hint = "Black is the same, blue is 1 in 255 apart, and orange to white is more.";
  const readout = create("p", { className: "hint" }, hint);
  const shown = { CPU: cpu.pixels, GPU: gpu.pixels, Difference: heatOf(difference.steps) };
  const sides = Object.entries(shown).map(([name, pixels]) => {
    const canvas = create("canvas", { width, height, role: "img", ariaLabel: name });
    canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
    canvas.onpointermove = ({ offsetX, offsetY }) => {
      const x = Math.min(Math.floor((offsetX * width) / canvas.clientWidth), width - 1);
      const y = Math.min(Math.floor((offsetY * height) / canvas.clientHeight), height - 1);
      const at = 4 * (y * width + x);
      const [first, second] = [cpu, gpu].map(({ pixels }) => pixels.slice(at, at + 3).join(" "));
      readout.textContent = `At ${x}, ${y}: ${first} on the CPU, ${second} on the GPU.`;
    };
    canvas.onpointerleave = () => readout.replaceChildren(hint);
    return captioned(name, canvas);
  });
  const table = figures(imageFigures(cpu, difference));
  return [create("div", { className: "sides" }, ...sides, table), readout];
}

function heatOf(steps: Uint8Array): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(4 * steps.length);
  for (const [pixel, step] of steps.entries()) {
    const heat = Math.log2(step) / 8;
    const color = step > 1 ? [255, 96 + 160 * heat, 256 * heat ** 2] : [40, 80, 190];
    if (step > 0) pixels.set(color, 4 * pixel);
    pixels[4 * pixel + 3] = 255;
  }
  return pixels;
}
