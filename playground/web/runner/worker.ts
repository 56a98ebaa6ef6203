// The worker that runs one program. It is never reused: stopping a program ends its worker.

import { Computation } from "./computation";
import type { Command, Frame, FrameRequest, Report, Start } from "./messages";
import { Printer } from "./printer";
import { Program } from "./program";
import { SharedOutput } from "./shared-output";
import { type Assignment, assign, isForThreads, newShared, recordFailure } from "./threads";

type Draw = (request: FrameRequest) => Frame;

let draw: Draw | undefined;
let computation: Computation | undefined;

function report(message: Report, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

let sharing: Program | undefined;

/** Makes an instance, in place of any earlier one, and requests helpers if it can use them. */
function load(module: WebAssembly.Module, printer: Printer, lines: string): Program {
  if (!isForThreads(module)) return new Program(module, printer, lines);
  sharing?.call("lanewise_stop");
  const shared = newShared();
  const program = new Program(module, printer, lines, shared);
  const ports = assign({ ...shared, module, lines }, () =>
    Number(program.call("lanewise_new_thread", 1)),
  );
  report({ kind: "startHelpers", ports }, ports);
  sharing = program;
  return program;
}

function runHelper(assignment: Assignment): void {
  const { module, lines, threadAddress } = assignment;
  const program = new Program(module, new Printer(() => {}), lines, assignment);
  try {
    program.call("lanewise_work", threadAddress);
  } catch (error) {
    if (recordFailure(assignment, describe(error))) program.call("lanewise_stop");
  }
}

/** Runs whatever runs once, and returns the way to draw the program's image, if it has one. */
function start(command: Start): Draw | undefined {
  const output = command.output && new SharedOutput(command.output);
  const printer = new Printer((text) =>
    output ? output.append(text) : report({ kind: "printed", text }),
  );
  const module = new WebAssembly.Module(command.module);
  const { main, image, compute, lines = "" } = command.plan;
  if (!compute) {
    const program = load(module, printer, lines);
    if (main) program.call(main);
    return image ? (request) => program.draw(image, request) : undefined;
  }
  const begin = (screen: FrameRequest) =>
    new Computation(load(module, printer, lines), compute, command.resources, screen);
  const { picture } = compute;
  if (picture === undefined) {
    computation = begin(command.request);
    computation.runFrame(command.request);
    report({ kind: "printed", text: computation.dump() });
    return undefined;
  }
  return (request) => {
    if (!computation || request.restart) computation = begin(request);
    return computation.draw(picture, request);
  };
}

function handleCommand(command: Command): void {
  if (command.kind === "start") {
    draw = start(command);
    report({ kind: "started" });
  } else if (command.kind === "work") {
    command.port.onmessage = (event) => runHelper(event.data);
  } else if (command.kind === "snapshot") {
    report({ kind: "snapshot", snapshot: computation?.snapshot() });
  } else if (command.kind === "draw" && draw) {
    const frame = draw(command.request);
    report({ kind: "drawn", frame }, [frame.pixels.buffer]);
  }
}

function describe(error: unknown): string {
  if (error instanceof WebAssembly.CompileError || error instanceof WebAssembly.LinkError) {
    return `The browser rejected the module, which is a bug in Lanewise: ${error.message}`;
  }
  return error instanceof Error ? error.message : String(error);
}

self.onmessage = (event: MessageEvent<Command>) => {
  try {
    handleCommand(event.data);
  } catch (error) {
    report({ kind: "failed", message: describe(error) });
  }
};
