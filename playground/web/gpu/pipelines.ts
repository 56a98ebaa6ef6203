// Turns a program's WGSL into a pipeline for each of its dispatches.

import type { Dispatch, Shader, WebGPULayout } from "../protocol";
import { checked } from "./device";

export interface Kernel {
  dispatch: Dispatch;
  pipeline: GPUComputePipeline;
  /** Indices in the layout's list. */
  bindings: number[];
}

export async function createKernels(
  device: GPUDevice,
  { wgsl, layout }: Shader,
  dispatches: Dispatch[],
): Promise<Kernel[]> {
  const module = await checked(device, () => device.createShaderModule({ code: wgsl }));
  const kernels = dispatches.map(async (dispatch) => {
    const entry = layout.entryPoints.find(
      ({ name, stage }) => name === dispatch.export && stage === "compute",
    );
    const compute = { module, entryPoint: entry?.function };
    const pipeline = await device.createComputePipelineAsync({ layout: "auto", compute });
    return { dispatch, pipeline, bindings: entry?.bindings ?? [] };
  });
  return Promise.all(kernels);
}

/** `resources` has one for each of the layout's bindings that is used. */
export function createBindGroups(
  device: GPUDevice,
  { pipeline, bindings }: Kernel,
  layout: WebGPULayout,
  resources: (GPUBindingResource | undefined)[],
): GPUBindGroup[] {
  const groups: GPUBindGroupEntry[][] = [];
  for (const index of bindings) {
    const { group, binding } = layout.bindings[index] as WebGPULayout["bindings"][0];
    groups[group] ??= [];
    groups[group].push({ binding, resource: resources[index] as GPUBindingResource });
  }
  return Array.from(groups, (entries = [], group) =>
    device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries }),
  );
}
