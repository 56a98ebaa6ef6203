// Sets a task up in a fresh instance of its module, ready to be run once or many times.

import { Computation } from "../runner/computation";
import { Printer } from "../runner/printer";
import { Program, type Word } from "../runner/program";
import { Arguments, addressType, type Watched, wordOf } from "./arguments";
import { elementIn, flatten, sameBytes } from "./element";
import type { Job, Output, Task } from "./messages";
import { store } from "./numbers";

type TaskOf<Kind> = Extract<Task, { kind: Kind }>;

interface Prepared {
  run(): void;
  watched: Watched[];
  /** Brings into memory what the last run left elsewhere. */
  finish?(): void;
  findOverrun?(): string | undefined;
}

class MutablePrinter extends Printer {
  muted = false;

  override write(bytes: Uint8Array): void {
    if (!this.muted) super.write(bytes);
  }
}

export class Trial {
  readonly program: Program;
  readonly run: () => void;
  private readonly printer: MutablePrinter;
  private readonly prepared: Prepared;

  constructor({ module, lines, task }: Job, print: (text: string) => void) {
    this.printer = new MutablePrinter(print);
    this.program = new Program(new WebAssembly.Module(module), this.printer, lines);
    this.prepared = prepare(this.program, task);
    this.run = this.prepared.run;
  }

  /** Runs once. After a trap, the arguments are as the trap left them. */
  observe(): { outputs: Output[]; overrun?: string; failure?: string } {
    const { watched, finish, findOverrun } = this.prepared;
    const copy = ({ address, size }: Watched) => this.program.bytes(address, size).slice();
    const first = watched.map(copy);
    let failure: string | undefined;
    try {
      this.run();
      finish?.();
    } catch (error) {
      failure = (error as Error).message;
    }
    const outputs = watched.flatMap((output, n) => {
      const [bytes, before] = [copy(output), first[n] as Uint8Array];
      const isNew = output.role === "result" && (output.single || output.width);
      if (isNew) return failure ? [] : { ...output, bytes };
      return { ...output, bytes, before: sameBytes(before, bytes) ? undefined : before };
    });
    return { outputs, overrun: findOverrun?.(), failure };
  }

  mute(): void {
    this.printer.muted = true;
  }
}

function prepare(program: Program, task: Task): Prepared {
  if (task.kind === "call") return prepareCall(program, task);
  if (task.kind === "image") return prepareImage(program, task);
  if (task.kind === "compute") return prepareCompute(program, task);
  return { run: () => program.call(task.name), watched: [] };
}

function prepareCall(program: Program, { signature, settings }: TaskOf<"call">): Prepared {
  const { name, parameters = [], result } = signature;
  const given = new Arguments(program, settings);
  const words = parameters.flatMap((parameter) => given.pass(parameter));
  let returned: Word | undefined;
  const prepared: Prepared = {
    run() {
      returned = program.call(name, ...words);
    },
    watched: given.watched,
    findOverrun: () => given.findOverrun(),
  };
  if (!result?.word) return prepared;

  const { size } = result.type;
  const address = given.allocate("the result", size);
  const { element, links } = flatten(result.type);
  const [column] = element.columns;
  // Addresses change with the number of lanes, so all that is told of one is whether it is NULL.
  const values = ["NULL", "an address"].map((name, value) => ({ name, value }));
  for (const { name, offset } of links)
    element.columns.push({ name, offset, ...addressType, values });
  given.watched.unshift({ name: "result", element, address, size, single: true, role: "result" });
  if (result.indirect) words.unshift(address);
  prepared.finish = () => {
    const view = program.view(address);
    if (returned !== undefined && !result.indirect) {
      store(view, 0, column ? wordOf(column, result.word) : addressType, returned);
    }
    for (const { offset } of links) view.setUint32(offset, view.getUint32(offset) ? 1 : 0, true);
  };
  return prepared;
}

function prepareImage(program: Program, { name, main, frame }: TaskOf<"image">): Prepared {
  if (main) program.call(main);
  const { width, height, time } = frame;
  const size = 4 * width * height;
  const address = program.allocate(size);
  if (address === 0) throw new Error("There is no memory left for the picture.");
  program.bytes(address, size).fill(0);
  const element = elementIn({
    name,
    kind: "texture",
    scalar: "uint8",
    elementSize: 4,
    extent: [width, height, 1],
  });
  return {
    run: () => program.call(name, width, height, time, address),
    watched: [{ name: "pixels", element, address, size, width, role: "result" }],
  };
}

function prepareCompute(program: Program, task: TaskOf<"compute">): Prepared {
  const { plan, resources, frame } = task;
  const computation = new Computation(program, plan, resources, frame);
  const watched = computation.regions.flatMap(({ address, size, extent }, n): Watched[] => {
    const region = plan.regions[n];
    const dumped = plan.dumps?.some((dump) => dump.region === n);
    const screen = n === plan.picture;
    if (!region || !(region.kind || dumped) || (region.name === "outputTexture" && !screen))
      return [];
    const width = region.kind === "texture" || extent[1] > 1 ? extent[0] : undefined;
    const role = dumped || screen ? "result" : "argument";
    return [{ name: region.name, element: elementIn(region), address, size, width, screen, role }];
  });
  return { run: () => computation.runFrame(frame), watched };
}
