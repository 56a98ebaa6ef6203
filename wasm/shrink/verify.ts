// Runs the Go module on standard input: first its self-test and then, if it is the compiler, a
// program in each of its languages. verify.go passes the path of Go's loader, the self-test's
// argument and the build tags.

import assert from "node:assert/strict";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

interface GoRuntime {
  argv: string[];
  exit(status: number): void;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

const scope = globalThis as unknown as {
  Go: new () => GoRuntime;
  lanewiseCompile(request: string): string;
};

const [loaderPath = "", selfTestArgument = "", buildTags = ""] = process.argv.slice(1);
await import(pathToFileURL(loaderPath).href);
const bytes = await buffer(process.stdin);
const module = await WebAssembly.compile(bytes);

function startProgram(...args: string[]): Promise<void> {
  const go = new scope.Go();
  go.argv.push(...args);
  go.exit = (status) => assert.equal(status, 0, "the exit status");
  return go.run(new WebAssembly.Instance(module, go.importObject));
}

function compileAndCall(main: string, text: string, emit: string[]): unknown {
  const result = JSON.parse(
    scope.lanewiseCompile(JSON.stringify({ files: { [main]: text }, main, emit })),
  );
  assert.ok(result.ok, JSON.stringify(result));
  const compiled = new WebAssembly.Module(Buffer.from(result.outputs.wasm, "base64"));
  const { sum } = new WebAssembly.Instance(compiled).exports;
  return typeof sum === "function" ? sum(100) : undefined;
}

await startProgram(selfTestArgument);

if (bytes.includes("lanewiseCompile")) {
  void startProgram();
  const ispc = `export uniform int64 sum(uniform int count) {
    int total = 0;
    foreach (i = 0 ... count) if (i % 2) total += sqrt((float)(i * i));
    return reduce_add(total);
  }`;
  assert.equal(compileAndCall("a.ispc", ispc, ["wasm"]), 2500n);
  const slang = `RWStructuredBuffer<float> data;
    [Differentiable] float f(float x) { return x * sin(x); }
    [shader("compute")] [numthreads(8, 1, 1)] void main(uint i : SV_DispatchThreadID) {
      data[i] = fwd_diff(f)(diffPair(data[i], 1.0)).d;
    }`;
  const tags = buildTags.split(",");
  const shaderKinds = tags.includes("nogpu") ? [] : ["wgsl", "spirv"];
  if (!tags.includes("noslang"))
    compileAndCall("a.slang", slang, ["wasm", "js", "reflect", ...shaderKinds]);
}
process.exit();
