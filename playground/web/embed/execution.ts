// Compiles and runs an embed's sample, and shows what comes of it.

import type { Compiled } from "../compiler/client";
import { button, create } from "../dom";
import { isSlang } from "../editor/rules";
import { listOtherOrigins } from "../links/origins";
import { type Diagnostic, hasImage, type Place, type RunPlan } from "../protocol";
import type { Runner } from "../runner/runner";
import { DeviceSwitch } from "./device";
import type { Sample } from "./sample";
import { loadCompiler, type RunnerBundle, site } from "./tools";

export type State = "idle" | "loading" | "compiling" | "running" | "done" | "error";

export interface ExecutionListener {
  changed(state: State): void;
  /** Lines are counted as the reader sees them, and a hidden one is 0. */
  diagnosed(diagnostics: Diagnostic[]): void;
  picked(place: Place): void;
  controlsChanged(): void;
}

const maxMessages = 20;

export class Execution {
  private readonly messages = create("div", { className: "messages", role: "status" });
  private readonly stage = create("div", { className: "stage" });
  private readonly output = create("pre", {
    className: "output",
    role: "log",
    ariaLabel: "Output",
    tabIndex: 0,
  });
  private readonly device = new DeviceSwitch(() => this.sample && void this.run(this.sample));
  readonly element = create("div", {}, this.messages, this.stage, this.output, this.device.element);

  private runner?: Runner;
  private sample?: Sample;
  /** Counts starts and stops, so that a response to an earlier question is dropped. */
  private generation = 0;
  private inView = true;
  private readonly allowedOrigins = new Set<string>();

  constructor(private readonly listener: ExecutionListener) {}

  async run(sample: Sample): Promise<void> {
    this.stop();
    this.sample = sample;
    const generation = this.generation;
    this.listener.changed("loading");
    const tools = await this.prepareRequest(sample).catch((error: Error) => error);
    if (generation !== this.generation) return;
    if (tools instanceof Error) {
      return this.fail(`The compiler could not be loaded. ${tools.message}`);
    }
    const { bundle, request, flagsError } = tools;
    if (flagsError) return this.fail(`Options: ${flagsError}`);
    this.listener.changed("compiling");
    this.runner ??= this.createRunner(bundle, tools.runnerScript);
    const compiled = await tools.client.compileAside(bundle.addBrowserFeatures(request));
    if (generation === this.generation) this.receive(sample, compiled);
  }

  /** Returns a request with the sample's flags and device, and the tools that can compile it. */
  private async prepareRequest(sample: Sample) {
    const tools = await loadCompiler();
    const { request: parsedFlags = {}, error } = await tools.bundle.parseFlags(sample.flags);
    sample.parsedFlags = parsedFlags;
    const request = sample.request();
    if (isSlang(request.main)) request.runOn = await this.device.pick(tools.bundle);
    await tools.builds.load(tools.bundle.getRequiredLevel(request));
    return { ...tools, request, flagsError: error };
  }

  stop(): void {
    this.generation++;
    this.runner?.stop();
  }

  clear(): void {
    this.stop();
    this.runner?.clear();
    this.device.show();
    this.messages.replaceChildren();
    this.output.replaceChildren();
  }

  fail(message: string): void {
    this.clear();
    this.addMessage("error", message);
    this.listener.changed("error");
  }

  /** An animation that nobody can see is held still. */
  setInView(inView: boolean): void {
    this.inView = inView;
    this.runner?.setPlaying(inView);
  }

  private createRunner(bundle: RunnerBundle, script: string): Runner {
    const runner = new bundle.Runner(script, site.href, {
      started: () => this.output.replaceChildren(),
      printed: (text) => this.output.append(this.relocate(text)),
      drew: () => {},
      declined: (message, isPermanent) => this.device.decline(message, isPermanent),
      changed: (state, message) => {
        if (message) this.addMessage("error", this.relocate(message));
        const isSilent = !this.output.textContent && !this.messages.hasChildNodes();
        if (state === "finished" && isSilent)
          this.addMessage("note", "It ran, and printed nothing.");
        const ended = state === "failed" ? "error" : "done";
        this.listener.changed(state === "running" || state === "paused" ? "running" : ended);
      },
    });
    runner.controls.onCommit = (values) => {
      if (this.sample) this.sample.controls = values;
      this.listener.controlsChanged();
    };
    runner.setPlaying(this.inView);
    this.stage.append(runner.canvas, runner.controls.element);
    return runner;
  }

  private receive(sample: Sample, compiled: Compiled): void {
    const { result } = compiled;
    if (result.fault) {
      this.fail(`The compiler failed, which is a bug in Lanewise: ${result.fault}`);
      return;
    }
    this.report(sample, result.diagnostics);
    if (result.ok && result.plan && sample.runs) {
      this.start(sample, compiled, result.plan);
      return;
    }
    this.output.replaceChildren();
    if (result.ok) {
      this.runner?.clear();
      this.device.show();
      if (!sample.showsExplorer) this.addMessage("note", "It compiles. There is nothing to run.");
    }
    this.listener.changed(result.ok ? "done" : "error");
  }

  private report(sample: Sample, diagnostics: Diagnostic[]): void {
    this.messages.replaceChildren();
    const seen = diagnostics.map((diagnostic) => ({
      ...diagnostic,
      line: sample.file(diagnostic.file)?.visibleLine(diagnostic.line ?? 0),
    }));
    this.listener.diagnosed(seen);
    for (const { severity, message, ...place } of seen.slice(0, maxMessages)) {
      const text = `${severity}: ${message}`;
      if (place.line) {
        const label = `${place.file}:${place.line}:${place.column}`;
        const link = button(label, () => this.listener.picked(place));
        this.addMessage(severity, link, `: ${text}`);
      } else {
        this.addMessage(severity, place.line === 0 ? `${place.file} (hidden line): ${text}` : text);
      }
    }
  }

  private start(sample: Sample, { module, shader }: Compiled, plan: RunPlan): void {
    const origins = listOtherOrigins(plan.compute?.regions ?? [], site).filter(
      (origin) => !this.allowedOrigins.has(origin),
    );
    if (sample.sharedMain !== undefined && origins.length > 0) {
      const allow = button("Allow", () => {
        for (const origin of origins) this.allowedOrigins.add(origin);
        void this.run(sample);
      });
      this.addMessage(
        "warning",
        `This shared program wants to load from ${origins.join(", ")}. `,
        allow,
      );
      this.listener.changed("done");
      return;
    }
    if (!hasImage(plan)) this.runner?.clear();
    this.runner?.controls.restore(sample.controls);
    this.runner?.resize(sample.size.width, sample.size.height);
    this.runner?.run(module, plan, shader);
    this.device.show(plan);
  }

  /** A trap or an assert counts hidden lines, which the reader does not. */
  private relocate(text: string): string {
    return text.replace(/^([^\s:]+):(\d+):(\d+):/gm, (place, name, line, column) => {
      const visible = this.sample?.file(name)?.visibleLine(Number(line));
      if (visible === undefined) return place;
      return visible ? `${name}:${visible}:${column}:` : `${name} (hidden line):`;
    });
  }

  private addMessage(severity: Diagnostic["severity"], ...children: (Node | string)[]): void {
    this.messages.append(create("p", { className: severity }, ...children));
  }
}
