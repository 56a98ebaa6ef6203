// Joins the editor's queries to the open program.

import type { CompilerClient } from "../compiler/client";
import { QueryClient } from "../compiler/queries";
import { navigation, type Workspace } from "../editor/assist/navigation";
import type { CursorQuery, Program } from "../editor/assist/queries";
import { semanticHighlighting } from "../editor/assist/semantic";
import type { Editor } from "../editor/editor";
import { getProgram, type Place, type Query, type Request } from "../protocol";
import type { Emit } from "./events";

export class OpenProgram implements Program, Workspace {
  /** What was compiled last. The file in view may have changed since. */
  request?: Request;
  private readonly queries: QueryClient;
  /** The files of the latest query. */
  private files: Record<string, string> = {};

  constructor(
    private readonly editor: Editor,
    compiler: CompilerClient,
    private readonly emit: Emit,
  ) {
    this.queries = new QueryClient(compiler);
    editor.assist(this);
    editor.extensions.push(navigation(this), semanticHighlighting(this));
  }

  async getAnswer(query: CursorQuery) {
    return (await this.query(query))?.answer;
  }

  async query(query: Query) {
    const { request, editor } = this;
    if (!request || editor.name === undefined) return undefined;
    this.files = { ...request.files, [editor.name]: editor.view.state.doc.toString() };
    return this.queries.run(
      { ...getProgram(request), files: this.files },
      { ...query, file: editor.name },
    );
  }

  getLine({ file = "", line = 1 }: Place): string {
    return this.files[file]?.split("\n", line).at(-1) ?? "";
  }

  replace(ranges: Place[], text: string): void {
    for (const [name, inFile] of Map.groupBy(ranges, ({ file = "" }) => file)) {
      const original = { name, text: this.files[name] ?? "" };
      const edited = { name, text: this.editor.replaceRanges(original, inFile, text) };
      if (name !== this.editor.name) this.emit({ kind: "rewritten", files: [original, edited] });
    }
  }

  visit(place: Place): boolean {
    const { file = "" } = place;
    if (file !== this.editor.name) this.emit({ kind: "pointed", message: file });
    // By the next microtask, the file is in view.
    queueMicrotask(() => file === this.editor.name && this.editor.reveal(place));
    return true;
  }
}
