// Downloads a module together with everything that calls it.

import type { CompilerClient } from "../compiler/client";
import { failureOf, type Request } from "../protocol";
import type { Emit } from "./events";
import { downloadZip } from "./files";

const extensions: Record<string, string> = { header: "h", dts: "d.ts", reflect: "json" };

/** Saves each output that the request requests, in one zip file. */
export async function downloadBindings(
  compiler: CompilerClient,
  emit: Emit,
  stem: string,
  request: Request,
): Promise<void> {
  const { result, module } = await compiler.compileAside(request);
  if (!result.ok) {
    return emit({
      kind: "notice",
      message: `The bindings could not be made: ${failureOf(result)}`,
    });
  }
  const files = (request.emit ?? []).map((kind) => [
    `${stem}.${extensions[kind] ?? kind}`,
    kind === "wasm" ? module : String(result.outputs[kind] ?? ""),
  ]);
  await downloadZip(`${stem}-bindings.zip`, Object.fromEntries(files));
}
