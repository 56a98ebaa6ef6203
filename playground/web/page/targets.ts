// The views that show a Slang program in a GPU's languages, and its reflection.

import type { CompilerClient } from "../compiler/client";
import type { Listing } from "../editor/listing";
import type { Pointing } from "../editor/pointing";
import { decodeBase64 } from "../encodings";
import type { Request, Result } from "../protocol";
import type { Emit } from "./events";
import { download } from "./files";
import { createListings, getOutputText, targetOutputs } from "./outputs";

type Kind = keyof typeof targetOutputs;

/** These compile apart from the program that runs, as what one target does not support is no fault of that. */
export class TargetTabs {
  readonly listings: Record<string, Listing>;
  private outputs: Result["outputs"] = {};
  private turn = 0;

  constructor(
    private readonly compiler: CompilerClient,
    pointing: Pointing,
    private readonly emit: Emit,
  ) {
    this.listings = createListings(targetOutputs, pointing);
  }

  async show(kind: Kind, request: Request): Promise<void> {
    const turn = ++this.turn;
    const { result } = await this.compiler.compileAside(request);
    if (turn !== this.turn) return;
    this.outputs = result.outputs;
    this.listings[kind]?.show(getOutputText(result, kind), result.origins?.[kind]);
    const summary = { ...result, outputs: {}, origins: {}, moduleBytes: 0, milliseconds: 0 };
    this.emit({ kind: "translated", compiled: summary });
  }

  download(kind: Kind, name: string): void {
    const output = this.outputs[kind];
    download(name, kind === "spirv" ? decodeBase64(output) : new TextEncoder().encode(output));
  }

  clear(): void {
    this.turn++;
    for (const listing of Object.values(this.listings)) listing.setText("");
  }
}
