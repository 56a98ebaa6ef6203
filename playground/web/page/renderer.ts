// Lets vugu run under a content security policy without 'unsafe-eval'.
//
// vugu hands its renderer's script to `window.eval`. The build bundles that same script here
// instead, so there is nothing left for that call to do.

import "vugu_renderer";

/** Runs the start of a Go program, which must create its renderer before it first waits. */
export function withoutEval<T>(start: () => T): T {
  const real = Object.getOwnPropertyDescriptors(window).eval;
  Object.assign(window, { eval() {} });
  try {
    return start();
  } finally {
    Object.defineProperty(window, "eval", real);
  }
}
