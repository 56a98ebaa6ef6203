// Runs a module that counts: for the heat map, and to find which iterations of its loops draw a pixel.

import { Arguments } from "../call/arguments";
import type { ComputePlan, RunPlan } from "../protocol";
import { Computation } from "../runner/computation";
import { Printer } from "../runner/printer";
import { Program } from "../runner/program";
import { freeze } from "./freeze";
import type { Counting, Counts, Point, Scene } from "./messages";

// The counters start with the address to watch, how often it was written, and each loop's iteration.
const watchSlot = 0;
const hitsSlot = 1;
const tripsSlot = 2;

class Counter {
  readonly program: Program;
  private readonly address: number;

  constructor(module: WebAssembly.Module) {
    this.program = new Program(module, new Printer(() => {}), "");
    this.address = Number(this.program.call("lanewise_counters"));
  }

  read(first: number, count: number): number[] {
    const view = this.program.view(this.address);
    return Array.from({ length: count }, (_, n) =>
      Number(view.getBigUint64(8 * (first + n), true)),
    );
  }

  /** Runs one frame, and returns the address of the pixel that it watches, if any. */
  run(plan: RunPlan, { request, call }: Scene, point?: Point): number {
    const { program } = this;
    const { width, height, time } = request;
    const watch = (picture: number, row: number) => {
      const address = point ? picture + 4 * (row * width + point.x) : 0;
      program.view(this.address).setUint32(8 * watchSlot, address, true);
      return address;
    };
    const y = point?.y ?? 0;
    if (plan.compute) {
      const computation = new Computation(program, plan.compute, [], request);
      const picture = computation.regions[plan.compute.picture ?? 0]?.address ?? 0;
      const watched = watch(picture, height - 1 - y);
      computation.runFrame(request);
      return watched;
    }
    if (call) {
      const words = new Arguments(program, call.settings).passAll(call.signature);
      program.call(call.signature.name, ...words);
    }
    if (plan.main) program.call(plan.main);
    if (!plan.image) return 0;
    const pixels = program.allocate(4 * width * height);
    program.bytes(pixels, 4 * width * height).fill(0);
    const watched = watch(pixels, y);
    program.call(plan.image, width, height, time, pixels);
    return watched;
  }
}

export function frozenPlan(scene: Scene): RunPlan {
  return scene.plan.compute ? { compute: freeze(scene.plan.compute, scene) } : scene.plan;
}

export function count(scene: Scene, { module, loops, statements }: Counting): Counts {
  const counter = new Counter(new WebAssembly.Module(module));
  let failure: string | undefined;
  try {
    counter.run(frozenPlan(scene), scene);
  } catch (error) {
    failure = (error as Error).message;
  }
  return { sums: counter.read(tripsSlot + loops, 2 * statements.length), failure };
}

/** Returns the plan that draws a pixel, and the `debugger.Pixel` that leads to its gang. */
export function locate(scene: Scene, counting: Counting, point: Point) {
  const module = new WebAssembly.Module(counting.module);
  const { compute } = scene.plan;
  for (const plan of compute ? eachDispatch(module, compute, scene) : [scene.plan]) {
    const counter = new Counter(module);
    const address = counter.run(plan, scene, point);
    if (counter.read(hitsSlot, 1)[0] === 0) continue;
    const color = counter.program.view(address).getUint32(0, true);
    const trips = counter.read(tripsSlot, counting.loops);
    return { plan, pixel: { x: point.x, y: point.y, color, trips } };
  }
  throw new Error(`The program does not write the pixel at ${point.x}, ${point.y}.`);
}

/** A plan for each dispatch alone, last first, on buffers as a whole frame has left them. */
function eachDispatch(module: WebAssembly.Module, plan: ComputePlan, scene: Scene): RunPlan[] {
  let { snapshot } = scene;
  if (!snapshot) {
    const { program } = new Counter(module);
    const computation = new Computation(program, plan, scene.resources, scene.request);
    computation.runFrame(scene.request);
    snapshot = computation.snapshot();
  }
  const frozen = freeze(plan, { ...scene, snapshot });
  return plan.dispatches.map((one) => ({ compute: { ...frozen, dispatches: [one] } })).reverse();
}
