// The Vite plugin.

import { resolve } from "node:path";
import type { Plugin, ViteDevServer } from "vite";
import type { Diagnostic } from "../web/protocol";
import {
  type LoadedModule,
  loadModule,
  type PluginOptions,
  sourcePattern,
  splitSourceLine,
} from "./module-loader";

/** Formats a diagnostic as the command line does. */
function formatDiagnostic(diagnostic: Diagnostic): string {
  const { file, line, column, severity, message, sourceLine } = diagnostic;
  const heading = `${line ? `${file}:${line}:${column}: ` : ""}${severity}: ${message}`;
  if (!sourceLine) return heading;
  return `${heading}\n${sourceLine}\n${splitSourceLine(diagnostic).before.replace(/[^\t]/gu, " ")}^`;
}

function createLog(messages: LoadedModule["messages"], root: string) {
  const diagnostics = messages.flatMap((message) => [message, ...message.notes]);
  const { file, line, column = 1 } = diagnostics[0] ?? {};
  return {
    message: diagnostics.map(formatDiagnostic).join("\n"),
    loc: file && line ? { file: resolve(root, file), line, column: column - 1 } : undefined,
  };
}

export default function lanewise(options: PluginOptions = {}): Plugin {
  let root = process.cwd();
  let server: ViteDevServer | undefined;
  // The dev server's module graph has no edge to a missing file, nor from a module that failed.
  const watchFilesById = new Map<string, string[]>();
  return {
    name: "lanewise",
    configResolved(config) {
      root = config.root;
    },
    configureServer(devServer) {
      server = devServer;
    },
    load: {
      filter: { id: sourcePattern },
      async handler(id) {
        const { code, messages, watchFiles } = await loadModule(id, root, options);
        watchFilesById.set(id, watchFiles);
        if (server) server.watcher.add(watchFiles);
        else for (const file of watchFiles) this.addWatchFile(file);
        for (const message of messages) {
          if (message.severity === "warning") this.warn(createLog([message], root));
        }
        if (code !== undefined) return { code, moduleType: "js" };
        const errors = messages.filter((message) => message.severity === "error");
        return this.error(createLog(errors, root));
      },
    },
    hotUpdate({ file, modules }) {
      const dependents = [...watchFilesById]
        .filter(([, watchFiles]) => watchFiles.includes(resolve(file)))
        .flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? []);
      return dependents.length > 0 ? [...new Set([...modules, ...dependents])] : undefined;
    },
  };
}
