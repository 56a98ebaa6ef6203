// The compiler's JSON protocol. Its types are generated from the Go package `protocol`.

import type { Diagnostic, Region, Request, Result, RunPlan, WebGPULayout } from "./protocol.gen.js";

export type * from "./protocol.gen.js";

export interface SourceFile {
  name: string;
  text: string;
}

export interface Shader {
  wgsl: string;
  layout: WebGPULayout;
}

export type Extent = Region["extent"];

export const randomSeed = 0x9e3779b9;

/** Returns the files and flags of a request, without what one view asks of them. */
export function getProgram(request: Request): Request {
  const { emit, origins, keepUnused, skip, edit, runOn, debug, ...program } = request;
  return program;
}

export function firstError({ diagnostics }: Result): Diagnostic | undefined {
  return diagnostics.find(({ severity }) => severity === "error");
}

/** Why a compilation failed, if it did. */
export function failureOf(result: Result): string | undefined {
  return result.fault ?? firstError(result)?.message;
}

export function hasImage({ image, compute }: RunPlan): boolean {
  return image !== undefined || compute?.picture !== undefined;
}
