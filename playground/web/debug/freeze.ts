// Writes all that a Slang program is given into its plan, which can then be run anywhere.

import { encodeBase64 } from "../encodings";
import type { ComputePlan, Input, Region } from "../protocol";
import { getExtent } from "../runner/computation";
import type { Scene } from "./messages";

export function freeze(plan: ComputePlan, { request, resources, snapshot }: Scene): ComputePlan {
  const patched = new Set(plan.patches?.map(({ at }) => at.region));
  const regions = plan.regions.map((region, index): Region => {
    const { name, elementSize } = region;
    const resource = resources[index];
    // A region with patches contains addresses, which will be others in another instance.
    const kept =
      patched.has(index) || index === plan.picture ? undefined : snapshot?.regions[index];
    const bytes = kept ?? resource?.bytes;
    if (!bytes) return region;
    return {
      name,
      elementSize,
      extent: getExtent(region, resource, request),
      data: encodeBase64(bytes),
    };
  });
  const inputs = plan.inputs?.map((input): Input => {
    if (input.kind === "frame" && snapshot) {
      return { ...input, kind: "slider", default: [snapshot.frame] };
    }
    return { ...input, default: request.inputs.get(input.name) ?? input.default };
  });
  const dispatches = plan.dispatches.filter(({ once }) => !(once && snapshot));
  return { ...plan, regions, inputs, dispatches };
}
