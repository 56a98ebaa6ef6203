// Fetches the smallest build of the compiler that can serve a request. build.sh makes the builds,
// with the tags of internal/buildconfig.

import { loadModule, loadWorkerScript, once } from "../download";
import { isSlang } from "../editor/rules";
import type { Kind, Request } from "../protocol";

/** Each build contains the one before it. */
export const buildNames = ["compiler-ispc.wasm", "compiler-cpu.wasm", "compiler.wasm"] as const;
const [ispcLevel, cpuLevel, fullLevel] = [0, 1, 2];

const ispcKinds: Kind[] = ["wasm", "wat", "ir", "signatures", "dependencies"];
const cpuKinds: Kind[] = [...ispcKinds, "header", "js", "dts", "go", "reflect"];

/** Returns an index into `buildNames`. */
export function getRequiredLevel(request: Request): number {
  const { main, language, emit = [], runOn, passes } = request;
  const needsDebugging = request.debug || request.trapLines || request.instrument;
  const isISPC = language ? language === "ispc" : /\.isp[ch]$/i.test(main);
  const isSource = isISPC || (language ? language === "slang" : isSlang(main));
  const emitsOnly = (kinds: Kind[]) => emit.every((kind) => kinds.includes(kind));
  if (!isSource || passes || !emitsOnly(cpuKinds)) return fullLevel;
  if (isISPC) return emitsOnly(ispcKinds) && !needsDebugging ? ispcLevel : cpuLevel;
  return runOn === "webgpu" ? fullLevel : cpuLevel;
}

/** What a worker needs in order to compile. */
export interface Build {
  level: number;
  compiler: WebAssembly.Module;
  workerScript: string;
}

/** Performs a download, which lets a page show its progress. */
export type ModuleLoader = (url: URL) => Promise<WebAssembly.Module>;

export class CompilerBuilds {
  private readonly loaders: (() => Promise<Build>)[];
  /** The highest level that is loaded or loading. */
  private level = ispcLevel;

  constructor(site: URL, loadCompiler: ModuleLoader = loadModule) {
    this.loaders = buildNames.map((name, level) =>
      once(async () => {
        const [compiler, workerScript] = await Promise.all([
          loadCompiler(new URL(name, site)),
          loadWorkerScript(new URL("compiler-worker.js", site)),
        ]);
        return { level, compiler, workerScript };
      }),
    );
  }

  /** Returns a build of `level` or above. After a failure, the next call tries again. */
  async load(level = ispcLevel): Promise<Build> {
    const previous = this.level;
    this.level = Math.max(previous, level);
    try {
      return await (this.loaders[this.level] as () => Promise<Build>)();
    } catch (error) {
      this.level = Math.min(this.level, previous);
      throw error;
    }
  }
}
