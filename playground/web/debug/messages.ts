// What the Debug tab and its workers say to each other. The Go packages `debugger` and
// `compiler/internal/instrument` define the parts that are JSON.

import type { CallTask } from "../call/messages";
import type { Place, RunPlan } from "../protocol";
import type { FrameRequest, Resources, Snapshot } from "../runner/messages";

/** One frame of a program, or one call, with all that it needs. */
export interface Scene {
  plan: RunPlan;
  request: FrameRequest;
  resources: Resources;
  /** What a Slang program's buffers and textures hold by now. With none, it starts afresh. */
  snapshot?: Snapshot;
  /** If it is set, it runs and the plan is empty. */
  call?: CallTask;
}

/** A module that counts, and what its counters are. */
export interface Counting {
  module: Uint8Array<ArrayBuffer>;
  lanes: number;
  loops: number;
  statements: Place[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Command {
  move?: "into" | "over" | "out" | "continue" | "seek" | "wait" | "pause";
  backward?: boolean;
  to?: number;
  breakpoints?: Place[];
  frame?: number;
  toggled?: string[];
}

export interface Launch {
  kind: "launch";
  debugger: WebAssembly.Module;
  program: string;
  scene: Scene;
  pixel?: Point & { counting: Counting };
}

export type Job =
  | Launch
  | { kind: "command"; command: Command }
  | { kind: "count"; scene: Scene; counting: Counting };

export interface Counts {
  /** For each statement, how often a gang ran it and the sum of the lanes that were on. */
  sums: number[];
  /** Why the run ended early, if it did. */
  failure?: string;
}

export interface Reason {
  lanes: number[] | null;
  kind: string;
  text: string;
  place: Place;
}

export interface Row {
  path: string;
  name: string;
  type: string;
  depth: number;
  global: boolean;
  cells: string[] | null;
  hasParts: boolean;
  open: boolean;
}

export interface View {
  running: boolean;
  step: number;
  first: number;
  last: number;
  ended: boolean;
  lanes: number;
  stack: { function: string; place: Place }[] | null;
  idle: Reason[] | null;
  mistake: Reason | null;
  rows: Row[] | null;
  output: string;
  pixel: { lane: number; step: number } | null;
}

export interface Gather extends Place {
  kind: "gather" | "scatter";
  why: string;
  cure: string;
}
