// Runs WGSL on Dawn. It reads a JSON array of jobs, {code, run}, and writes one of {error, buffers}.
// A run has an entry point, a number of groups, and buffers whose bytes are in base64.
import { readFileSync } from "node:fs";
import { create, globals } from "webgpu";

const jobs = JSON.parse(readFileSync(0, "utf8"));
globalThis.gpu = create([]);
const adapter = await globalThis.gpu.requestAdapter();
const { maxStorageBuffersPerShaderStage } = adapter.limits;
const device = await adapter.requestDevice({
  requiredFeatures: ["shader-f16", "subgroups"].filter((name) => adapter.features.has(name)),
  requiredLimits: { maxStorageBuffersPerShaderStage },
});
const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = globals.GPUBufferUsage;

function upload({ data }) {
  const bytes = Buffer.from(data, "base64");
  const buffer = device.createBuffer({ size: bytes.length, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

async function dispatch(module, run) {
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module, entryPoint: run.entry } });
  const buffers = run.buffers.map(upload);
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  for (const group of new Set(run.buffers.map((bound) => bound.group))) {
    const entries = run.buffers.flatMap((bound, n) => (bound.group === group ? [{ binding: bound.binding, resource: { buffer: buffers[n] } }] : []));
    pass.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries }));
  }
  pass.dispatchWorkgroups(run.groups);
  pass.end();
  const copies = buffers.map((buffer) => {
    const copy = device.createBuffer({ size: buffer.size, usage: COPY_DST | MAP_READ });
    encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
    return copy;
  });
  device.queue.submit([encoder.finish()]);
  await Promise.all(copies.map((copy) => copy.mapAsync(globals.GPUMapMode.READ)));
  return copies.map((copy) => Buffer.from(copy.getMappedRange()).toString("base64"));
}

const results = [];
for (const { code, run } of jobs) {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const buffers = await dispatch(module, run);
  results.push({ buffers, error: (await device.popErrorScope())?.message });
}
process.stdout.write(JSON.stringify(results), () => process.exit(0));
