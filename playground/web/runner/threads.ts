// Lends more workers to a module that was built for threads. The page starts and ends them, since
// the program's own worker may be too busy to. The shared memory goes straight from worker to
// worker: in the page it would linger until the next collection, and addresses would run out.

import { cores } from "./features";

const maxThreads = 16;
const maxPages = 65536;

/** What the threads of one program have in common. */
export interface Shared {
  memory: WebAssembly.Memory;
  /** It starts with 1 once a helper has trapped, and goes on with the message and a zero. */
  failure: Uint8Array;
}

export interface Assignment extends Shared {
  module: WebAssembly.Module;
  lines: string;
  threadAddress: number;
}

export function isForThreads(module: WebAssembly.Module): boolean {
  return WebAssembly.Module.imports(module).some((entry) => entry.kind === "memory");
}

/** A shared memory reserves all that it may grow to, which is more than some devices have. */
export function newShared(maximum = maxPages): Shared {
  try {
    const memory = new WebAssembly.Memory({ initial: 1, maximum, shared: true });
    return { memory, failure: new Uint8Array(new SharedArrayBuffer(1024)) };
  } catch (error) {
    if (maximum <= 1024) throw error;
    return newShared(maximum / 4);
  }
}

/** Returns a port for each helper, on which its assignment is waiting. */
export function assign(
  common: Omit<Assignment, "threadAddress">,
  allocateThread: () => number,
): MessagePort[] {
  const threadAddresses = Array.from({ length: Math.min(cores, maxThreads) - 1 }, allocateThread);
  return threadAddresses.filter(Boolean).map((threadAddress) => {
    const { port1, port2 } = new MessageChannel();
    port1.postMessage({ ...common, threadAddress });
    return port2;
  });
}

/** Reports whether this was the first. */
export function recordFailure({ failure }: Shared, message: string): boolean {
  if (Atomics.compareExchange(failure, 0, 0, 1) !== 0) return false;
  failure.set(new TextEncoder().encode(message).subarray(0, failure.length - 2), 1);
  return true;
}

export function readFailure({ failure }: Shared): string {
  return failure[0] ? new TextDecoder().decode(failure.slice(1, failure.indexOf(0))) : "";
}
