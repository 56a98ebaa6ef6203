// What this browser can run beyond plain WebAssembly SIMD.

import type { Request } from "../protocol";

export const cores = globalThis.crossOriginIsolated ? navigator.hardwareConcurrency : 1;

/** A module whose one function is "unreachable; i32x4.relaxed_laneselect; drop". */
const relaxedProbe =
  "\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x0a\x09\x01\x07\0\0\xfd\x8b\x02\x1a\x0b";

const relaxedSIMD = WebAssembly.validate(Uint8Array.from(relaxedProbe, (c) => c.charCodeAt(0)));

/**
 * Requests a module to run here, which uses those features and has run-time checks. Edited IR was
 * made with neither, so that any browser runs it.
 */
export function addBrowserFeatures(request: Request): Request {
  if ("edit" in request) return request;
  return { ...request, autoThreads: cores > 1, relaxedSIMD, runtimeChecks: true };
}
