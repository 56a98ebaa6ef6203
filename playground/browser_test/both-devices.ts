// Runs in the browser: compiles a program with the site's compiler, and runs it on both devices.

import { CompilerBuilds } from "../web/compiler/builds";
import { CompilerClient } from "../web/compiler/client";
import { loadWorkerScript } from "../web/download";
import { compareImages, runBoth } from "../web/gpu/both";
import { compareBuffers } from "../web/gpu/compare-buffers";
import { firstError, type Region } from "../web/protocol";
import { ResourceLoader } from "../web/runner/resources";

const site = new URL("/", location.href);
const runnerScript = loadWorkerScript(new URL("runner-worker.js", site));
const client = new CompilerClient(new CompilerBuilds(site));

export async function onBothDevices(
  files: Record<string, string>,
  main: string,
  defines: string[],
) {
  const compiled = await client.compileAside({
    files,
    main,
    defines,
    run: true,
    emit: ["wasm", "wgsl"],
  });
  const { fault, plan } = compiled.result;
  if (fault) throw new Error(fault);
  const rejection = firstError(compiled.result) ?? plan?.noWebGPU;
  if (rejection) return { rejection: `${rejection.line}: ${rejection.message}` };
  if (!plan?.compute) throw new Error("there is nothing to run");
  const { regions, dumps = [] } = plan.compute;
  const outcomes = await runBoth({
    ...{ compiled, frames: 3, runnerScript: await runnerScript, site: site.href },
    resources: await new ResourceLoader(site.href).load(regions),
    request: { width: 80, height: 50, time: 1, inputs: new Map(), restart: false },
    signal: new AbortController().signal,
  });
  const [cpu, gpu] = outcomes;
  const picture = cpu.picture && gpu.picture && compareImages(cpu.picture, gpu.picture);
  return {
    printed: { cpu: cpu.printed, gpu: gpu.printed },
    buffers: dumps.map((dump) => ({
      name: regions[dump.region]?.name,
      isBlank: !gpu.regions[dump.region]?.some(Boolean),
      ...compareBuffers(regions[dump.region] as Region, dump, outcomes, false),
    })),
    picture: picture && { mean: picture.mean, shades: new Set(gpu.picture?.pixels).size },
  };
}
