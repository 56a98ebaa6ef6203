// Charts a benchmark: a bar for each number of lanes, with every sample marked on it.

import { create, tableHead, tableRow } from "../dom";
import { counted } from "../wording";
import { hint } from "./controls";
import type { Measurement } from "./messages";

const verdicts = { same: "same", rounding: "rounding", differs: "differ", failed: "failed" };
/** The worst comes first. */
const headlines = {
  failed: "The program does not run at every width.",
  differs: "The results differ between widths.",
  rounding: "The results agree, apart from rounding.",
  same: "The results agree at every width.",
};
const units = ["ns", "µs", "ms", "s"];
/** Below this, much of what is timed is the browser's way into the module. */
const shortMilliseconds = 0.001;

function median(samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}

function duration(milliseconds: number): string {
  const nanoseconds = Number((milliseconds * 1e6).toPrecision(3));
  const unit = Math.max(0, Math.min(Math.floor(Math.log10(nanoseconds) / 3), units.length - 1));
  return `${Number((nanoseconds / 1000 ** unit).toPrecision(3))}\u00a0${units[unit]}`;
}

export function chart(measurements: Measurement[]): HTMLElement[] {
  const timed = measurements.filter(({ samples }) => samples.length > 0);
  const medians = timed.map(({ samples }) => median(samples));
  // A rare slow sample would otherwise squeeze every bar.
  const scale = Math.min(
    Math.max(...timed.flatMap(({ samples }) => samples)),
    1.5 * Math.max(...medians),
  );
  const rows = measurements.map(({ lanes, samples, verdict }) => {
    const isReference = lanes === timed[0]?.lanes;
    const result = create(
      "span",
      { className: verdict },
      isReference ? "reference" : verdicts[verdict],
    );
    if (samples.length === 0) return tableRow(String(lanes), "", "", "", result);
    const middle = median(samples);
    const speedUp = (medians[0] ?? 0) / middle;
    const spread = hint(`${duration(Math.min(...samples))} to ${duration(Math.max(...samples))}`);
    return tableRow(
      String(lanes),
      create("div", {}, bar(samples, scale), spread),
      duration(middle),
      Number.isFinite(speedUp) ? `${speedUp.toFixed(2)}×` : "",
      result,
    );
  });
  const head = tableHead(["Lanes", "Time of one run", "Median", "Speed-up", "Results"]);
  const notes = [
    timed[0] &&
      `A bar is the median of ${counted(timed[0].samples.length, "sample")}, and each dot is one of them. The widths took turns on one thread, after a warm-up, and every run started from the same memory.`,
    Math.min(...medians) < shortMilliseconds &&
      "A run this short is largely the cost of calling it. Give it more work to see what the lanes gain.",
  ];
  return [
    create("table", { className: "chart" }, head, create("tbody", {}, ...rows)),
    agreement(measurements),
    ...notes.flatMap((text) => (text ? create("p", { className: "hint" }, text) : [])),
  ];
}

function bar(samples: number[], scale: number): HTMLElement {
  const share = (time: number) => `${100 * Math.min(time / scale || 0, 1)}%`;
  const filled = create("div", { className: "median" });
  filled.style.width = share(median(samples));
  const dots = samples.map((time) => {
    const dot = create("div", { className: "sample" });
    dot.style.left = share(time);
    return dot;
  });
  return create("div", { className: "track" }, filled, ...dots);
}

function agreement(measurements: Measurement[]): HTMLElement {
  const isFound = (wanted: string) => measurements.some(({ verdict }) => verdict === wanted);
  const [className, headline = ""] =
    Object.entries(headlines).find(([verdict]) => isFound(verdict)) ?? [];
  const details = measurements.flatMap(({ lanes, details }) =>
    details.map((text) => create("li", {}, `At ${counted(lanes, "lane")}: ${text}`)),
  );
  const why =
    "That is as it should be if the program prints a varying value, or its answer depends on programCount.";
  return create(
    "div",
    { className: "agreement" },
    create("strong", { className }, headline),
    create("ul", {}, ...details),
    className === "differs" ? hint(why) : "",
  );
}
