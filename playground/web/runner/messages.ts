// What the runner and its worker say to each other.

import type { RunPlan, Shader } from "../protocol";

export interface Size {
  width: number;
  height: number;
}

export interface FrameRequest extends Size {
  time: number;
  /** The values of a Slang program's controls, keys and mouse, by name. */
  inputs: Map<string, number[]>;
  /** Asks a Slang program to start over, with fresh resources. */
  restart: boolean;
}

/** A fetched file, or the pixels of an image of some size. */
export interface Resource {
  bytes: Uint8Array;
  size?: Size;
}

/** One entry for each region of a plan. */
export type Resources = (Resource | undefined)[];

export interface Frame extends Size {
  time: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
  milliseconds: number;
}

/** What a Slang program's regions hold after a frame, and that frame's number. */
export interface Snapshot {
  regions: Uint8Array[];
  frame: number;
}

export interface Start {
  kind: "start";
  module: Uint8Array<ArrayBuffer>;
  shader?: Shader;
  plan: RunPlan;
  resources: Resources;
  /** The one frame of a Slang program that has no image. */
  request: FrameRequest;
  /** The buffer of a SharedOutput. Without one, each write is a "printed" report. */
  output?: SharedArrayBuffer;
}

/** A worker that is sent "work" is one of a program's further threads: see threads.ts. */
export type Command =
  | Start
  | { kind: "draw"; request: FrameRequest }
  | { kind: "snapshot" }
  | { kind: "end" }
  | { kind: "work"; port: MessagePort };

/** "start" is answered by "started" once all that runs once has returned, and "draw" by "drawn". */
export type Report =
  | { kind: "printed"; text: string }
  | { kind: "started" }
  | { kind: "startHelpers"; ports: MessagePort[] }
  | { kind: "snapshot"; snapshot?: Snapshot }
  | { kind: "drawn"; frame: Frame }
  /** WebGPU cannot go on. If that is isPermanent, it is not because of this program. */
  | { kind: "declined"; message: string; isPermanent: boolean }
  | { kind: "failed"; message: string };
