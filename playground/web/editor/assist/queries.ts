// Sends queries about a view's text to the compiler.

import type { EditorState, Text } from "@codemirror/state";
import type { Answer, Place, Query } from "../../protocol";

export type CursorQuery = Required<Omit<Query, "newName">>;

/** What the page or an embed does for the editor. Lines are those that the reader sees. */
export interface Program {
  getAnswer(query: CursorQuery, text: string): Promise<Answer | undefined>;
  /** Moves the cursor to a position in any file, and reports whether it could. */
  visit(place: Place): boolean;
}

export function getLineAndColumn(doc: Text, position: number): { line: number; column: number } {
  const { from, number, text } = doc.lineAt(position);
  return { line: number, column: [...text.slice(0, position - from)].length + 1 };
}

export class EditorQueries {
  constructor(
    readonly program: Program,
    readonly fileName: () => string,
  ) {}

  /** `from` and `to` are those of the word that the response is about, if it is on the same line. */
  async getAnswer(kind: Query["kind"], { doc }: EditorState, position: number) {
    const { from, text } = doc.lineAt(position);
    const query = { kind, file: this.fileName(), ...getLineAndColumn(doc, position) };
    const answer = await this.program.getAnswer(query, doc.toString()).catch(() => undefined);
    const offsetOf = (column = 1) => from + [...text].slice(0, column - 1).join("").length;
    return answer && { ...answer, from: offsetOf(answer.column), to: offsetOf(answer.endColumn) };
  }
}
