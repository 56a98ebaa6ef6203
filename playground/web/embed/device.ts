// An embed's switch between the CPU and WebGPU, with the reason if it has fallen back.

import { button, create } from "../dom";
import type { RunPlan } from "../protocol";
import { type RunnerBundle, site } from "./tools";

export class DeviceSwitch {
  private readonly cpu = button("CPU", () => this.choose(false));
  private readonly gpu = button("GPU", () => this.choose(true));
  private readonly note = create("span", {});
  readonly element = create(
    "div",
    { className: "toolbar device", role: "group", ariaLabel: "Run on", hidden: true },
    ...[this.cpu, this.gpu, this.note],
  );
  private prefersGPU = true;
  /** Why the next run, or every run if that is isPermanent, cannot be on WebGPU. */
  private declined?: { message: string; isPermanent: boolean };
  private unsupportedReason?: string;

  constructor(private readonly runAgain: () => void) {}

  async pick({ hasWebGPU, loadGPUWorker }: RunnerBundle): Promise<"cpu" | "webgpu"> {
    const absent = (await hasWebGPU()) ? undefined : "this browser has no WebGPU";
    this.unsupportedReason = this.prefersGPU ? (absent ?? this.declined?.message) : undefined;
    if (!this.declined?.isPermanent) this.declined = undefined;
    if (!this.prefersGPU || this.unsupportedReason) return "cpu";
    void loadGPUWorker(site.href);
    return "webgpu";
  }

  decline(message: string, isPermanent: boolean): void {
    this.declined = { message, isPermanent };
    this.runAgain();
  }

  show(plan?: RunPlan): void {
    const unsupportedReason = this.unsupportedReason ?? plan?.noWebGPU?.message;
    this.element.hidden = !plan?.compute;
    this.cpu.ariaPressed = String(!plan?.webgpu);
    this.gpu.ariaPressed = String(Boolean(plan?.webgpu));
    this.note.textContent = unsupportedReason ? `On the CPU, as ${unsupportedReason}.` : "";
  }

  private choose(prefersGPU: boolean): void {
    this.prefersGPU = prefersGPU;
    this.declined = undefined;
    this.runAgain();
  }
}
