// The compiler outputs that the Code and Diff tabs show as text.

import type { Extension } from "@codemirror/state";
import { languages } from "../editor/languages";
import { Listing } from "../editor/listing";
import type { Pointing } from "../editor/pointing";
import type { Kind, Result } from "../protocol";

interface TextOutput {
  label: string;
  language: Extension;
}

/** These come from the same compile as the module that runs. */
export const moduleOutputs = {
  ir: { label: "Intermediate representation", language: languages.ir },
  wat: { label: "WebAssembly text", language: languages.wat },
} satisfies Record<string, TextOutput>;

/** These are Slang's, and are compiled separately. ui/panels.go has a row for each. */
export const targetOutputs = {
  wgsl: { label: "WGSL", language: languages.wgsl },
  spirv: { label: "SPIR-V", language: languages.spirv },
  glsl: { label: "GLSL", language: languages.glsl },
  hlsl: { label: "HLSL", language: languages.slang },
  metal: { label: "Metal", language: languages.slang },
  cuda: { label: "CUDA", language: languages.slang },
  reflect: { label: "Reflection", language: languages.json },
} satisfies Record<string, TextOutput>;

export const textOutputs: Partial<Record<Kind, TextOutput>> = {
  ...moduleOutputs,
  ...targetOutputs,
};

export function createListings(
  outputs: Record<string, TextOutput>,
  pointing: Pointing,
): Record<string, Listing> {
  const entries = Object.entries(outputs);
  return Object.fromEntries(
    entries.map(([kind, { label, language }]) => [kind, new Listing(label, language, pointing)]),
  );
}

export function getOutputText({ outputs }: Result, kind: Kind): string {
  const text = outputs[kind === "spirv" ? "spirvText" : kind];
  return typeof text === "string" ? text : "";
}
