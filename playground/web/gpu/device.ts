// The device that programs share, so that an edit does not wait for a new one.

/** An error that says WebGPU cannot go on with any program. */
export class Unavailable extends Error {}

const raisedLimits = `maxBufferSize maxStorageBufferBindingSize maxUniformBufferBindingSize
  maxBindGroups maxStorageBuffersPerShaderStage maxStorageTexturesPerShaderStage
  maxUniformBuffersPerShaderStage maxSamplersPerShaderStage maxBindingsPerBindGroup
  maxSampledTexturesPerShaderStage maxComputeWorkgroupStorageSize maxComputeInvocationsPerWorkgroup
  maxComputeWorkgroupSizeX maxComputeWorkgroupSizeY maxComputeWorkgroupSizeZ
  maxTextureDimension2D`.split(/\s+/) as (keyof GPUSupportedLimits)[];

let shared: Promise<GPUDevice> | undefined;

export function sharedDevice(): Promise<GPUDevice> {
  if (shared) return shared;
  const opening = openDevice();
  const forget = () => {
    if (shared === opening) shared = undefined;
  };
  opening.then((device) => device.lost).then(forget, forget);
  shared = opening;
  return opening;
}

/** Gives up a device that is stuck in a program. The next program gets another. */
export function abandon(device: GPUDevice): void {
  shared = undefined;
  device.destroy();
}

async function openDevice(): Promise<GPUDevice> {
  try {
    const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new Error("there is no adapter");
    return await adapter.requestDevice({
      // The device is opened before any plan is known, so it gets every feature that one may name.
      requiredFeatures: [...adapter.features] as GPUFeatureName[],
      requiredLimits: Object.fromEntries(raisedLimits.map((name) => [name, adapter.limits[name]])),
    });
  } catch (error) {
    throw new Unavailable(`WebGPU did not start: ${(error as Error).message}`);
  }
}

export function requireFeatures(device: GPUDevice, features: GPUFeatureName[]): void {
  const missing = features.filter((name) => !device.features.has(name));
  if (missing.length > 0) throw new Error(`it lacks the feature ${missing.join(" and ")}`);
}

/** WebGPU reports errors later, and out of line. This throws those of some calls. */
export async function checked<T>(device: GPUDevice, calls: () => T): Promise<T> {
  const kinds = ["validation", "out-of-memory", "internal"] as const;
  for (const kind of kinds) device.pushErrorScope(kind);
  let result: T;
  let errors: Promise<GPUError | null>[];
  try {
    result = calls();
  } finally {
    errors = kinds.map(() => device.popErrorScope());
  }
  const error = (await Promise.all(errors)).find(Boolean);
  if (error) throw new Error(error.message);
  return result;
}

/** Adds a copy to a buffer that can be mapped, and returns the way to read it once that has run. */
export function download(
  device: GPUDevice,
  size: number,
  copyTo: (staging: GPUBuffer) => void,
): (use: (bytes: Uint8Array<ArrayBuffer>) => void) => Promise<void> {
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const staging = device.createBuffer({ size, usage });
  copyTo(staging);
  return async (use) => {
    try {
      await staging.mapAsync(GPUMapMode.READ);
      use(new Uint8Array(staging.getMappedRange()));
    } finally {
      staging.destroy();
    }
  };
}

/** A region as the CPU lays it out, with its counterpart on the device. */
export interface Mirror {
  resource: GPUBindingResource;
  /** Sends the region's bytes to the device. */
  upload(): void;
  /** Adds commands, and returns what brings the region's bytes up to date once they have run. */
  fetch(encoder: GPUCommandEncoder): () => Promise<void>;
  destroy(): void;
}

export function roundUp(size: number, unit: number): number {
  return Math.ceil(size / unit) * unit;
}
