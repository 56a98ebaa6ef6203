// What the Call and Benchmark tabs and their worker say to each other.

import type { ComputePlan } from "../protocol";
import type { FrameRequest, Resources, Size } from "../runner/messages";
import type { Site } from "./bounds";
import type { Element } from "./element";
import type { Signature } from "./signatures";

export type Fill = "zeros" | "index" | "random" | "values" | "file" | "null";

export interface ArraySetting {
  count: number;
  /** The pixels in a row, if the elements seem to make an image. */
  width?: number;
  /** The elements in one of its pixels. */
  channels: number;
  fill: Fill;
  values: string;
  file?: Uint8Array;
}

/** A filled form. Its keys are paths, such as "ray.origin.x". */
export interface Settings {
  numbers: Map<string, string>;
  arrays: Map<string, ArraySetting>;
  /** The pointers that lead to one value, which has settings of its own. */
  singles: Set<string>;
}

export interface CallTask {
  kind: "call";
  signature: Signature;
  settings: Settings;
}

export type Task =
  | CallTask
  | { kind: "main"; name: string }
  | { kind: "image"; name: string; main?: string; frame: FrameRequest }
  | { kind: "compute"; plan: ComputePlan; resources: Resources; frame: FrameRequest };

export interface Job {
  lanes: number;
  module: Uint8Array<ArrayBuffer>;
  lines: string;
  task: Task;
}

export interface BoundsJob {
  module: Uint8Array<ArrayBuffer>;
  sites: Site[];
  task: CallTask;
}

/** Something that a run leaves behind. */
export interface Output {
  name: string;
  element: Element;
  bytes: Uint8Array;
  /** What it held at first, if that was different. */
  before?: Uint8Array;
  /** It is one value, and not an array. */
  single?: boolean;
  width?: number;
  channels?: number;
  /** It is a Slang program's image: opaque, with row 0 lowest. */
  screen?: boolean;
  /** An argument is of interest only if it has changed. */
  role: "result" | "argument";
}

/** The least and greatest finite value of a column, in each of some equal ranges of an array. */
export type Envelope = { low: number; high: number }[];

export interface Outcome {
  outputs: (Output & { envelopes: Envelope[] })[];
  warnings: string[];
  failure?: string;
}

export interface Agreement {
  verdict: "same" | "rounding" | "differs" | "failed";
  details: string[];
}

export interface Measurement extends Agreement {
  lanes: number;
  /** Milliseconds for one run. */
  samples: number[];
  runsPerSample: number;
}

/** What a file is to be turned into. */
export interface Destination {
  name: string;
  element: Element;
  /** The size of a texture, for a file that has no shape of its own. */
  texture?: Size;
  /** The elements per pixel, unless the file is to decide. */
  channels?: number;
}

export interface Contents {
  bytes: Uint8Array<ArrayBuffer>;
  /** An image's size in pixels, or a table's in elements. */
  size?: Size & { isImage?: boolean };
  summary: string;
  /** The ways in which the file can be read, and the one that was taken. */
  readings: string[];
  reading: string;
  /** What did not match or was lost, which each call reports again. */
  warning?: string;
}

export type Exported =
  { format: "csv"; output: Output } | { format: "png"; image: Size & { data: Uint8ClampedArray } };

export interface Orders {
  read: [{ file: File; destination: Destination; reading?: string }, Contents];
  call: [Job, Outcome];
  check: [BoundsJob, undefined];
  export: [Exported, Uint8Array<ArrayBuffer>];
  benchmark: [Job[], Measurement[]];
}

export type Order = {
  [Kind in keyof Orders]: { kind: Kind; input: Orders[Kind][0] };
}[keyof Orders];

/** "news" is what a call prints, an out-of-bounds access, or how far a benchmark has come. */
export type Report =
  | { kind: "news"; text: string }
  | { kind: "done"; answer: unknown }
  | { kind: "failed"; message: string };
