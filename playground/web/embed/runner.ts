// The entry point of embed-runner.js: the code that an embed needs only from its first run.

export { CompilerBuilds, getRequiredLevel } from "../compiler/builds";
export { CompilerClient } from "../compiler/client";
export { QueryClient } from "../compiler/queries";
export { parseFlags } from "../flags/parse";
export { hasWebGPU, loadGPUWorker } from "../runner/engine";
export { addBrowserFeatures } from "../runner/features";
export { Runner } from "../runner/runner";
