// Runs kernels for engines_test.go. Each line of input has a module and calls to make, and each line
// of output has the memory that those calls left.
import { createInterface } from "node:readline";
import { runInThisContext } from "node:vm";

function run(exports, call) {
  const block = Buffer.from(call.Memory, "base64");
  const base = exports.lanewise_alloc(block.length);
  for (const at of call.Addresses ?? []) block.writeUInt32LE(block.readUInt32LE(at) + base, at);
  const view = () => Buffer.from(exports.memory.buffer, base, block.length);
  block.copy(view());
  exports[call.Export](...call.Args.map((arg, n) => (n < call.AddressArgs ? arg + base : arg)));
  return view().toString("base64");
}

for await (const line of createInterface({ input: process.stdin })) {
  const { Module, Calls } = JSON.parse(line);
  globalThis.runAll = () => {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(Module, "base64")));
    return Calls.map((call) => run(exports, call));
  };
  try {
    console.log(JSON.stringify({ Memories: runInThisContext("runAll()", { timeout: 30_000 }) }));
  } catch (error) {
    console.log(JSON.stringify({ Error: String(error) }));
  }
}
