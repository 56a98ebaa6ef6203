// Moves files between the visitor's computer and the page.

import { create } from "../dom";
import type { SourceFile } from "../protocol";
import type { Emit } from "./events";

/** Opens what is dropped on the page, and returns the commands that show the file pickers. */
export function acceptFiles(emit: Emit) {
  const open = (selection: (File | FileSystemDirectoryEntry)[]) =>
    import("./opening")
      .then(({ openSelection }) => openSelection(selection, emit))
      .catch((error: Error) => emit({ kind: "notice", message: error.message }));

  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    if (event.target instanceof Element && event.target.closest("[data-takes-files]")) return;
    // Otherwise the browser would leave the page, or the editor would paste the file.
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") void open([...event.dataTransfer.items].flatMap(readDroppedItem));
  };
  window.addEventListener("dragover", onDrag, true);
  window.addEventListener("drop", onDrag, true);

  const createPicker = (webkitdirectory: boolean) => {
    const picker = create("input", { type: "file", multiple: true, hidden: true, webkitdirectory });
    picker.onchange = () => {
      void open([...(picker.files ?? [])]);
      picker.value = ""; // so that choosing the same file again is a change
    };
    document.body.append(picker);
    return () => picker.click();
  };
  return { pickFiles: createPicker(false), pickDirectory: createPicker(true) };
}

function readDroppedItem(item: DataTransferItem): (File | FileSystemDirectoryEntry)[] {
  const entry = item.webkitGetAsEntry();
  const found = entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : item.getAsFile();
  return found ? [found] : [];
}

export function download(name: string, content: BlobPart): void {
  const link = create("a", { download: name });
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  URL.revokeObjectURL(link.href);
}

/** The response file in which a zip file has the program's flags. */
export const flagsFileName = "lanewise.rsp";

/** Saves one file as itself. Several, or a file with flags, are saved as a zip file. */
export async function downloadSource(
  name: string,
  files: SourceFile[],
  flags: string,
): Promise<void> {
  const saved = flags ? [...files, { name: flagsFileName, text: `${flags}\n` }] : files;
  if (saved.length === 1) return download(name, saved[0]?.text ?? "");
  await downloadZip(name, Object.fromEntries(saved.map(({ name, text }) => [name, text])));
}

export async function downloadZip(
  name: string,
  files: Record<string, string | Uint8Array>,
): Promise<void> {
  download(name, (await import("./zip")).writeZip(files));
}
