// Compiles a source file on disk to its JavaScript binding, for the bundler plugins.

import { readFile, stat, writeFile } from "node:fs/promises";
import { relative, resolve, sep } from "node:path";
import type { Diagnostic, Request, Result } from "../web/protocol";
import { compile } from "./node.js";

/** index.d.ts documents these. */
export type PluginOptions = Partial<Request> & { declarations?: boolean };

export const sourcePattern = /\.(ispc|slang)$/;

export interface LoadedModule {
  /** Undefined if there are errors. */
  code: string | undefined;
  /** Each error and warning, with the notes that follow it. File names are relative to the root. */
  messages: (Diagnostic & { notes: Diagnostic[] })[];
  /** The absolute path of each file that was read, or that was searched for and would have been. */
  watchFiles: string[];
}

/** Returns undefined unless `path` is a regular file. */
async function readSource(path: string): Promise<string | undefined> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return undefined;
  const bytes = await readFile(path);
  const byteOrderMark = bytes.toString("hex", 0, 2);
  return new TextDecoder({ fffe: "utf-16le", feff: "utf-16be" }[byteOrderMark]).decode(bytes);
}

/** The compiler does no I/O, so this adds the files that it reports missing until none of them exists. */
async function compileFromDisk(request: Request, root: string, searched: Set<string>) {
  let result: Result | undefined;
  for (let names = [request.main]; ; names = result.missingFiles ?? []) {
    let hasNewFile = false;
    for (const name of new Set(names).difference(searched)) {
      searched.add(name);
      const text = await readSource(resolve(root, name));
      if (text === undefined) continue;
      request.files[name] = text;
      hasNewFile = true;
    }
    if (result && !hasNewFile) return result;
    result = (await compile(request)) as Result;
  }
}

export async function loadModule(
  path: string,
  root: string,
  { declarations, includeDirs = [], ...settings }: PluginOptions,
): Promise<LoadedModule> {
  // Names end up in the messages of asserts, so they must not be absolute.
  const getName = (file: string) => relative(root, resolve(root, file)).replaceAll(sep, "/") || ".";
  const request: Request = {
    ...settings,
    files: Object.create(null),
    main: getName(path),
    includeDirs: includeDirs.map(getName),
    emit: ["js", "dts", "dependencies"],
  };
  const searched = new Set<string>();
  const { ok, outputs, diagnostics, fault } = await compileFromDisk(request, root, searched);

  const messages: LoadedModule["messages"] = [];
  for (const diagnostic of diagnostics) {
    if (diagnostic.severity === "note") messages.at(-1)?.notes.push(diagnostic);
    else messages.push({ ...diagnostic, notes: [] });
  }
  if (fault) {
    messages.push({ severity: "error", message: `internal compiler error: ${fault}`, notes: [] });
  }
  if (declarations && ok && outputs.dts) {
    const declarationPath = path.replace(sourcePattern, ".d.$1.ts");
    // Rewriting it unchanged could trigger a watcher.
    if ((await readSource(declarationPath)) !== outputs.dts) {
      await writeFile(declarationPath, outputs.dts);
    }
  }
  const watchFiles = Array.from(searched, (name) => resolve(root, name));
  return { code: ok ? outputs.js : undefined, messages, watchFiles };
}

/** Returns the text of a diagnostic's line before its range, and in it. Columns count code points. */
export function splitSourceLine({ sourceLine = "", column = 1, endColumn = column }: Diagnostic) {
  const characters = [...sourceLine];
  return {
    before: characters.slice(0, column - 1).join(""),
    inside: characters.slice(column - 1, endColumn - 1).join(""),
  };
}
