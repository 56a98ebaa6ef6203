// One side of the Diff tab: its settings, and the compile that they describe.

import { offer } from "../call/controls";
import type { CompilerClient } from "../compiler/client";
import { create } from "../dom";
import type { Target } from "../explorer/passes";
import { parseFlags } from "../flags/parse";
import { getOutputText, targetOutputs } from "../page/outputs";
import { firstError, type Kind, type Origins, type Request } from "../protocol";

export interface SideSettings {
  target: string;
  /** Zero means the program's own. */
  lanes: number;
  /** These follow the program's own flags. */
  flags: string;
}

/** The open program. `request` has its files and lanes, and none of its `flags`. */
export interface Program {
  request: Request;
  flags: string;
  targets: Target[];
}

export interface SideOutput {
  kind: Kind;
  text: string;
  origins?: Origins;
  /** The first error, if there is no text. */
  error?: string;
  warning?: string;
}

const pauseMilliseconds = 500;

export class Side {
  private readonly target = create("select", {});
  private readonly lanes = create("select", {});
  private readonly flags = create("input", {
    className: "outlined",
    placeholder: "More options",
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
  });
  private readonly message = create("p", { role: "status" });
  readonly element = create(
    "div",
    { className: "diff-side" },
    this.target,
    this.lanes,
    this.flags,
    this.message,
  );

  constructor(name: "Left" | "Right", onChange: () => void) {
    this.target.ariaLabel = `${name} target`;
    this.lanes.ariaLabel = `${name} lanes`;
    this.flags.ariaLabel = `${name} options`;
    offer(this.lanes, [
      ["0", "Same lanes"],
      ["1", "1 lane"],
      ["4", "4 lanes"],
      ["8", "8 lanes"],
      ["16", "16 lanes"],
    ]);
    let timer = 0;
    this.flags.oninput = () => {
      clearTimeout(timer);
      timer = window.setTimeout(onChange, pauseMilliseconds);
    };
    this.element.onchange = () => {
      clearTimeout(timer);
      onChange();
    };
  }

  get settings(): SideSettings {
    return { target: this.target.value, lanes: Number(this.lanes.value), flags: this.flags.value };
  }

  /** `settings` may come from a link, so an invalid field leaves its control as it is. */
  restore(settings: unknown): void {
    const { target, lanes, flags }: Record<string, unknown> = Object(settings);
    for (const [menu, value] of [
      [this.target, target],
      [this.lanes, lanes],
    ] as const) {
      if ([...menu.options].some((option) => option.value === String(value)))
        menu.value = String(value);
    }
    if (typeof flags === "string") this.flags.value = flags;
  }

  setTargets(targets: Target[]): void {
    offer(
      this.target,
      targets.map(({ kind, title }) => [kind, title]),
    );
  }

  async compile(compiler: CompilerClient, program: Program): Promise<SideOutput> {
    const { target, lanes, flags } = this.settings;
    const kind = target as Kind;
    const isGPUTarget = kind in targetOutputs;
    this.lanes.hidden = isGPUTarget;
    const [parsed, own] = await Promise.all([
      parseFlags(`${program.flags} ${flags}`),
      parseFlags(flags),
    ]);
    if (!parsed.request) return { kind, text: "", error: `Options: ${parsed.error}` };
    if (own.request?.emit)
      return { kind, text: "", error: "Options: choose the target in the menu." };
    const { entry } = program.targets.find((candidate) => candidate.kind === kind) ?? {};
    const request: Request = { ...program.request, entry, ...parsed.request };
    if (lanes > 0 && !own.request?.lanes) request.lanes = lanes;
    const { result } = await compiler.compileAside({
      ...request,
      emit: [kind],
      origins: true,
      keepUnused: true,
      noPlan: isGPUTarget,
    });
    const diagnostic =
      firstError(result) ?? result.diagnostics.find(({ severity }) => severity === "warning");
    const position = diagnostic?.line ? `${diagnostic.file}:${diagnostic.line}: ` : "";
    const message = result.fault ?? (diagnostic && position + diagnostic.message);
    if (!result.ok) return { kind, text: "", error: message };
    return {
      kind,
      text: getOutputText(result, kind),
      origins: result.origins?.[kind],
      warning: message,
    };
  }

  showMessage({ error, warning }: SideOutput): void {
    this.message.className = error ? "error" : "warning";
    this.message.textContent = error ?? warning ?? "";
  }
}
