// The entry point of embed-editor.js: the playground's editor, for files with hidden lines.

import { Editor } from "../editor/editor";
import { getBoundaries, trackBoundaries } from "./boundaries";
import type { SampleFile } from "./file";

/** The editor writes each edit to the file that `findFile` returns, and then calls `onEdit`. */
export function createEditor(
  root: ShadowRoot,
  findFile: (name: string | undefined) => SampleFile | undefined,
  onEdit: () => void,
): Editor {
  const editor: Editor = new Editor(({ name, text }) => {
    findFile(name)?.edit(text, getBoundaries(editor.view.state));
    onEdit();
  }, root);
  editor.extensions.push(trackBoundaries(() => findFile(editor.name)?.boundaries ?? []));
  return editor;
}
