// What runs a program: a worker of its own on the CPU, or a port to the one worker that has WebGPU.

import { loadWorkerScript } from "../download";
import type { Command, Report } from "./messages";
import { SharedOutput } from "./shared-output";

const outputIntervalMilliseconds = 30;

export interface Engine {
  send(command: Command): void;
  /** Reports the remaining printed text. Nothing is reported after it returns. */
  stop(): void;
}

type Receive = (report: Report) => void;

/** A worker that starts while its program is being compiled. */
let prestartedWorker: Worker | undefined;

export function prestartWorker(workerScript: string): void {
  prestartedWorker ??= new Worker(workerScript, { name: "program" });
}

export function discardPrestartedWorker(): void {
  prestartedWorker?.terminate();
  prestartedWorker = undefined;
}

export function startOnCPU(workerScript: string, receive: Receive): Engine {
  const worker = prestartedWorker ?? new Worker(workerScript, { name: "program" });
  prestartedWorker = undefined;
  const output = crossOriginIsolated ? new SharedOutput() : undefined;
  let reportedText = "";
  const flushOutput = () => {
    const text = (output?.readNewText() ?? "") + reportedText;
    reportedText = "";
    if (text !== "") receive({ kind: "printed", text });
  };
  const timer = setInterval(flushOutput, outputIntervalMilliseconds);
  worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
    if (report.kind === "printed") {
      reportedText += report.text;
    } else {
      flushOutput();
      receive(report);
    }
  };
  worker.onerror = (event) =>
    receive({ kind: "failed", message: event.message || "Its worker died." });
  return {
    send: (command) =>
      worker.postMessage(
        command.kind === "start" ? { ...command, output: output?.buffer } : command,
      ),
    stop() {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      clearInterval(timer);
      flushOutput();
    },
  };
}

export function startOnGPU(site: string, receive: Receive): Engine {
  const { port1: port, port2 } = new MessageChannel();
  port.onmessage = (event: MessageEvent<Report>) => receive(event.data);
  const message = "the code for WebGPU could not be loaded";
  loadGPUWorker(site).then(
    (worker) => worker.postMessage(null, [port2]),
    () => port2.postMessage({ kind: "declined", message, isPermanent: true } satisfies Report),
  );
  return {
    send: (command) => port.postMessage(command),
    stop() {
      port.onmessage = null;
      port.postMessage({ kind: "end" } satisfies Command);
    },
  };
}

let gpuWorker: Promise<Worker> | undefined;

/** The worker requests a device at once, so this is worth calling while a program compiles. */
export function loadGPUWorker(site: string): Promise<Worker> {
  if (gpuWorker) return gpuWorker;
  gpuWorker = loadWorkerScript(new URL("gpu-worker.js", site)).then(
    (script) => new Worker(script, { name: "webgpu" }),
  );
  gpuWorker.catch(() => {
    gpuWorker = undefined;
  });
  return gpuWorker;
}

let adapterFound: Promise<boolean> | undefined;

export function hasWebGPU(): Promise<boolean> {
  adapterFound ??= Promise.resolve(navigator.gpu?.requestAdapter()).then(Boolean, () => false);
  return adapterFound;
}
