// The Benchmark tab: compiles the program at each number of lanes, and has a worker time them.

import { create } from "../dom";
import type { Request } from "../protocol";
import { counted } from "../wording";
import { Activity } from "./activity";
import type { CallTab } from "./call";
import { chart } from "./chart";
import { offer } from "./controls";
import { sameBytes } from "./element";
import type { Job, Task } from "./messages";
import { type Build, build, type Host, order } from "./session";

const laneCounts = [1, 4, 8, 16];
const introduction =
  "Times the program on this machine at 1, 4, 8 and 16 lanes, and checks that the results agree.";
const sameCodeNote = "This program compiles to the same code at every width.";

type Subject = Task["kind"];

export class BenchmarkTab {
  private readonly activity = new Activity();
  private readonly subjects = create("select", { ariaLabel: "What to time", hidden: true });
  private readonly outdated = create("p", { className: "warning", hidden: true });
  private readonly report = create(
    "div",
    { className: "outputs" },
    create("p", { className: "hint" }, introduction),
  );
  readonly element: HTMLElement;
  /** What the chart was measured with. */
  private timed?: { subject: Subject; inputs: Record<string, string> };
  /** Counts the user's changes to the Call tab's form. */
  private formRevision = 0;
  /** What the visitor has chosen to time, if anything. */
  private choice?: string;

  constructor(
    private readonly host: Host,
    private readonly current: () => Promise<Build>,
    private readonly calls: CallTab,
  ) {
    const { button, stopButton, status, failure } = this.activity;
    button.textContent = "Start";
    button.onclick = () => this.start();
    this.subjects.onchange = () => {
      this.choice = this.subjects.value;
    };
    for (const type of ["input", "drop"]) {
      calls.element.addEventListener(type, ({ target }) => {
        if ((target as Element).closest("form")) this.formRevision++;
      });
    }
    const commands = create(
      "div",
      { className: "line commands" },
      this.subjects,
      button,
      stopButton,
      status,
    );
    this.element = create(
      "div",
      { className: "workbench" },
      commands,
      failure,
      this.outdated,
      this.report,
    );
  }

  update({ plan }: Build): void {
    const { width, height } = this.host.frame();
    const called = this.calls.chosen;
    const frame = `one frame of ${width} × ${height}`;
    const all: [Subject, unknown, string][] = [
      ["image", plan?.image, `${plan?.image}: ${frame}`],
      ["main", plan?.main, `${plan?.main}`],
      ["compute", plan?.compute, plan?.compute?.picture === undefined ? "the dispatches" : frame],
      ["call", called !== plan?.main && called, `${called}, as in the Call tab`],
    ];
    const offered = all.filter(([, exists]) => exists);
    const usual = this.calls.inUse && called !== plan?.main ? "call" : offered[0]?.[0];
    offer(
      this.subjects,
      offered.map(([subject, , text]) => [subject, text]),
      this.choice ?? usual,
    );
    this.subjects.hidden = offered.length === 0;
  }

  stop(): void {
    this.activity.stop();
  }

  start(): void {
    void this.activity.start((signal) => this.measure(signal));
  }

  private async measure(signal: AbortSignal): Promise<string> {
    const tell = (news: string) => {
      signal.throwIfAborted();
      this.activity.status.textContent = news;
    };
    tell("Compiling");
    const present = await this.current();
    this.update(present);
    const title = this.subjects.selectedOptions[0]?.text;
    if (!title) throw new Error("The program has nothing to run, and so nothing to time.");
    if ("edit" in present.request) {
      throw new Error("IR that is edited by hand is for one width. Reset the pipeline first.");
    }
    this.host.pause();
    this.calls.stop();
    const subject = this.subjects.value as Subject;
    const inputs = this.describeInputs(subject);
    const jobs = await this.prepare(present, tell);
    const measurements = await order("benchmark", jobs, signal, tell);
    this.timed = { subject, inputs };
    this.markIfOutdated();
    this.report.replaceChildren(create("h2", {}, title), ...chart(measurements));
    if (jobs.every(({ module }) => sameBytes(module, jobs[0]?.module ?? module))) {
      this.report.append(create("p", { className: "hint" }, sameCodeNote));
    }
    return "Finished";
  }

  markIfOutdated(): void {
    if (!this.timed) return;
    const { subject, inputs } = this.timed;
    const current = Object.entries(this.describeInputs(subject));
    const [changed] = current.find(([name, value]) => value !== inputs[name]) ?? [];
    this.outdated.hidden = changed === undefined;
    this.outdated.textContent = `Out of date: ${changed} changed after these times were taken.`;
  }

  /** Returns all that a subject's times depend on, by its name in the warning. */
  private describeInputs(subject: Subject): Record<string, string> {
    const { files, skip, edit } = this.host.request() as Request;
    const { width, height, inputs } = this.host.frame();
    const usesSize = subject === "image" || subject === "compute";
    const usesForm = subject === "call" || subject === "compute";
    return {
      "the program": JSON.stringify(files),
      "the pipeline": JSON.stringify([skip, edit]),
      "the picture size": usesSize ? `${width} ${height}` : "",
      "a control": JSON.stringify([...inputs]),
      "the Call tab": usesForm ? String(this.formRevision) : "",
    };
  }

  private async prepare(present: Build, tell: (news: string) => void): Promise<Job[]> {
    const [subject, called] = [this.subjects.value as Subject, this.calls.chosen];
    const jobs: Job[] = [];
    for (const lanes of laneCounts) {
      const width = counted(lanes, "lane");
      tell(`Compiling for ${width}`);
      // Time the code that a build ships, which has no run-time checks.
      const request = { ...present.request, lanes, runtimeChecks: false };
      const built = await build(this.host, request).catch((error: Error) => {
        throw new Error(`The program does not compile at ${width}: ${error.message}`);
      });
      jobs.push({
        lanes,
        module: built.module,
        lines: built.lines,
        task: await this.task(subject, built, called),
      });
    }
    return jobs;
  }

  private async task(subject: Subject, built: Build, called: string): Promise<Task> {
    const { main, image } = built.plan ?? {};
    if (subject === "main" && main) return { kind: "main", name: main };
    if (subject === "image" && image)
      return { kind: "image", name: image, main, frame: this.host.frame() };
    return this.calls.task(built, subject === "call" ? called : subject);
  }
}
