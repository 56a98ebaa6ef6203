// The esbuild plugin.

import { resolve } from "node:path";
import type { PartialNote, Plugin } from "esbuild";
import type { Diagnostic } from "../web/protocol";
import { loadModule, type PluginOptions, sourcePattern, splitSourceLine } from "./module-loader";

function convertDiagnostic(diagnostic: Diagnostic, root: string): PartialNote {
  const { message: text, file, line, sourceLine: lineText } = diagnostic;
  if (!file || !line) return { text };
  const { before, inside } = splitSourceLine(diagnostic);
  const [column, length] = [Buffer.byteLength(before), Buffer.byteLength(inside)];
  return { text, location: { file: resolve(root, file), line, column, length, lineText } };
}

export default function lanewise(options: PluginOptions = {}): Plugin {
  return {
    name: "lanewise",
    setup(build) {
      const root = build.initialOptions.absWorkingDir ?? process.cwd();
      build.onLoad({ filter: sourcePattern, namespace: "file" }, async ({ path }) => {
        const { code, messages, watchFiles } = await loadModule(path, root, options);
        const getMessages = (severity: Diagnostic["severity"]) =>
          messages
            .filter((message) => message.severity === severity)
            .map((message) => ({
              ...convertDiagnostic(message, root),
              notes: message.notes.map((note) => convertDiagnostic(note, root)),
            }));
        const [errors, warnings] = [getMessages("error"), getMessages("warning")];
        return { contents: code, loader: "js", errors, warnings, watchFiles };
      });
    },
  };
}
