// Validates WGSL with naga, and with Dawn by creating a pipeline for each entry point.
// Reads a JSON array of jobs from standard input, and writes an array of {naga, dawn} errors.

import { readFileSync } from "node:fs";
import { parseWgsl, validate } from "naga-wasm";
import { create } from "webgpu";

interface Job {
  code: string;
  /** The device has exactly these features, so one that the compiler fails to name is an error. */
  features?: GPUFeatureName[];
  entryPoints: { function: string; stage: string }[];
}

/** An input or output with a location. */
interface Varying {
  declaration: string;
  location: number;
  scalar: "float" | "sint" | "uint";
}

// The null backend needs no driver and has every feature, but executes nothing.
const gpu = create(["backend=null"]);
const devices = new Map<string, GPUDevice>();

async function getDevice(requiredFeatures: GPUFeatureName[]): Promise<GPUDevice> {
  const key = requiredFeatures.join();
  const device =
    devices.get(key) ?? (await (await gpu.requestAdapter())?.requestDevice({ requiredFeatures }));
  if (!device) throw new Error("Dawn's null backend has no adapter");
  devices.set(key, device);
  return device;
}

function parseVaryings(text: string): Varying[] {
  const pattern = /@location\((\d+)\)[^:]*: (?:vec\d)?([fhiu])\d*/g;
  return [...text.matchAll(pattern)].map(([declaration, location, letter]) => ({
    declaration,
    location: Number(location),
    scalar: letter === "i" ? "sint" : letter === "u" ? "uint" : "float",
  }));
}

/** Returns the text of an entry point's parameters, and of the fields of its result. */
function findSignature(code: string, name: string): { inputs: string; outputs: string } {
  const [, inputs = "", result] =
    new RegExp(`^fn ${name}\\(([^{]*)\\)(?: -> (\\w+))? \\{`, "m").exec(code) ?? [];
  const [, outputs = ""] = new RegExp(`^struct ${result} \\{([^}]*)`, "m").exec(code) ?? [];
  return { inputs, outputs };
}

const depthStencil: GPUDepthStencilState = {
  format: "depth32float",
  depthWriteEnabled: true,
  depthCompare: "less",
};

function describeVertexPipeline(module: GPUShaderModule, entryPoint: string, inputs: string) {
  const attributes = parseVaryings(inputs).map(({ location, scalar }) => ({
    shaderLocation: location,
    offset: 0,
    format: `${scalar}32x4` as const,
  }));
  return { vertex: { module, entryPoint, buffers: [{ arrayStride: 16, attributes }] } };
}

/** Returns a vertex shader whose outputs are a fragment shader's inputs. */
function generateVertexShader(inputs: string): string {
  const fields = parseVaryings(inputs).map(({ declaration }) => declaration);
  return `${/: (f16|vec\dh)/.test(inputs) ? "enable f16;" : ""}
    struct Outputs { @builtin(position) generated_position: vec4f, ${fields.join(", ")} }
    @vertex fn main() -> Outputs { return Outputs(); }`;
}

function describeTargets(outputs: string): (GPUColorTargetState | null)[] {
  const targets: GPUColorTargetState[] = [];
  const blend: GPUBlendComponent = { dstFactor: "src1" as GPUBlendFactor };
  for (const { location, scalar } of parseVaryings(outputs)) {
    targets[location] = {
      format: scalar === "float" ? "r8unorm" : `r8${scalar}`,
      blend: outputs.includes("@blend_src") ? { color: blend, alpha: {} } : undefined,
    };
  }
  return Array.from(targets, (target) => target ?? null);
}

async function validateWithDawn({ code, features = [], entryPoints }: Job) {
  const device = await getDevice(features);
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  for (const { function: entryPoint, stage } of entryPoints) {
    const { inputs, outputs } = findSignature(code, entryPoint);
    if (stage === "compute") {
      device.createComputePipeline({ layout: "auto", compute: { module, entryPoint } });
    } else if (stage === "vertex") {
      const stages = describeVertexPipeline(module, entryPoint, inputs);
      device.createRenderPipeline({ layout: "auto", depthStencil, ...stages });
    } else {
      const vertex = { module: device.createShaderModule({ code: generateVertexShader(inputs) }) };
      const fragment = { module, entryPoint, targets: describeTargets(outputs) };
      device.createRenderPipeline({ layout: "auto", depthStencil, vertex, fragment });
    }
  }
  return (await device.popErrorScope())?.message;
}

function validateWithNaga({ code }: Job): string | undefined {
  try {
    // naga 30 has the subgroup built-ins, but rejects the directive that WGSL requires for them.
    using module = parseWgsl(code.replace("enable subgroups;", ""));
    validate(module).free();
    return undefined;
  } catch (error) {
    return (error as { formatted?: string }).formatted ?? String(error);
  }
}

const results = [];
for (const job of JSON.parse(readFileSync(0, "utf8")) as Job[]) {
  results.push({ naga: validateWithNaga(job), dawn: await validateWithDawn(job) });
}
process.stdout.write(JSON.stringify(results), () => process.exit(0));
