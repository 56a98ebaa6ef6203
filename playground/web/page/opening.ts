// Reads the files, the directory or the zip file that the visitor opens. It is loaded at the first need.

import { isSlang, isSource } from "../editor/rules";
import { readText } from "../encodings";
import type { SourceFile } from "../protocol";
import { counted } from "../wording";
import type { Emit } from "./events";
import { flagsFileName } from "./files";
import { listZip } from "./zip";

const maxFileBytes = 2 << 20;
const maxZipBytes = 64 << 20;
const maxFiles = 100;
const maxDirectoryEntries = 20_000;
const replacementCharacter = "\uFFFD";
const dataName = /\.(png|jpe?g|tsv|xlsx?|raw)$/i;
const skippedDirectory = /(^|\/)(\.[^/]*|node_modules|__MACOSX)\//;

/** A file that has not been read yet. */
interface Entry {
  path: string;
  read(): Promise<Blob>;
}

/** The `archive` of ui/opening.go. */
export interface Archive {
  name: string;
  flags: string;
  isOrdered: boolean;
}

interface Opened {
  files: SourceFile[];
  archive?: Archive;
  skipped?: string[];
}

/** An error's message is a sentence for the visitor. */
export async function openSelection(
  selection: (File | FileSystemDirectoryEntry)[],
  emit: Emit,
): Promise<void> {
  if (selection.length === 0) return;
  const { files, archive, skipped = [] } = await readSelection(selection);
  emit({ kind: "opened", files, archive });
  const message = [describeSkipped(skipped), describeInvalidText(files)].join(" ").trim();
  if (message) emit({ kind: "notice", message });
}

async function readSelection(selection: (File | FileSystemDirectoryEntry)[]): Promise<Opened> {
  const files = selection.filter((item) => item instanceof File);
  const [first] = files;
  const { name = "" } = selection[0] ?? {};
  if (first && selection.length === 1 && /\.zip$/i.test(name)) return readZip(first);
  if (files.length < selection.length) {
    return readDirectory(await listDropped(selection), selection.length === 1 ? name : "");
  }
  const entries = files.map((file) => ({
    path: file.webkitRelativePath || file.name,
    read: async () => file,
  }));
  if (first?.webkitRelativePath)
    return readDirectory(entries, first.webkitRelativePath.split("/")[0] ?? "");
  if (entries.length > maxFiles)
    throw new Error(`At most ${maxFiles} files can be opened at once.`);
  return { files: await Promise.all(entries.map(readSourceFile)) };
}

async function listDropped(selection: (File | FileSystemEntry)[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  const pending = [...selection];
  for (const item of pending) {
    if (pending.length > maxDirectoryEntries) {
      throw new Error(`A directory can have at most ${counted(maxDirectoryEntries, "file")}.`);
    }
    if (item instanceof File) {
      entries.push({ path: item.name, read: async () => item });
    } else if (item.isFile) {
      const read = () =>
        new Promise<File>((resolve, reject) => (item as FileSystemFileEntry).file(resolve, reject));
      entries.push({ path: item.fullPath.slice(1), read });
    } else if (!skippedDirectory.test(`${item.name}/`)) {
      const reader = (item as FileSystemDirectoryEntry).createReader();
      const readBatch = () =>
        new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await readBatch(); batch.length > 0; batch = await readBatch())
        pending.push(...batch);
    }
  }
  return entries;
}

function readDirectory(entries: Entry[], name: string): Promise<Opened> {
  const depthOf = ({ path }: Entry) => path.split("/").length;
  const sorted = entries.toSorted((a, b) => depthOf(a) - depthOf(b) || (a.path < b.path ? -1 : 1));
  return readArchive(sorted, name, false);
}

async function readZip(file: File): Promise<Opened> {
  if (file.size > maxZipBytes) throw new Error(`${file.name} is over the limit of 64 MiB.`);
  const listed = await file
    .bytes()
    .then(listZip)
    .catch((error: Error) => {
      throw new Error(`${file.name} could not be read: ${error.message}.`);
    });
  const entries = listed.map(({ path, size, read }) => ({
    path: path.replaceAll("\\", "/"),
    read: async () => {
      checkSize(path, size);
      return read();
    },
  }));
  return readArchive(entries, file.name.slice(0, -".zip".length), entries.length <= maxFiles);
}

/**
 * Reads the source files, and the files that they include. With `isProgram`, the entries may be the
 * tabs of a downloaded program, so every other text file is read too.
 */
async function readArchive(all: Entry[], name: string, isProgram: boolean): Promise<Opened> {
  const root = all.every(({ path }) => path.startsWith(`${name}/`) || path.startsWith("__MACOSX/"))
    ? `${name}/`
    : "";
  const entries = all
    .filter(({ path }) => !path.startsWith("__MACOSX/"))
    .map(({ path, read }) => ({ path: path.slice(root.length), read }))
    .filter(({ path }) => !skippedDirectory.test(path) && !path.startsWith("/"));
  const opened = new Map<Entry, SourceFile>();
  const required = new Set(
    entries.filter(({ path }) => isSource(path) || isSlang(path) || /\.isph$/i.test(path)),
  );
  if (required.size === 0)
    throw new Error(`${name || "The selection"} has no ISPC or Slang files.`);
  for (const entry of required) {
    if (required.size > maxFiles)
      throw new Error(`${name || "The selection"} has over ${maxFiles} source files.`);
    const file = await readSourceFile(entry);
    opened.set(entry, file);
    for (const [, baseName] of file.text.matchAll(
      /^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*[/\\])?([^">\n]+)/gm,
    )) {
      for (const other of entries)
        if (`/${other.path}`.endsWith(`/${baseName}`)) required.add(other);
    }
  }
  let flags = "";
  for (const entry of entries.filter((entry) => !opened.has(entry))) {
    const isFlags = entry.path === flagsFileName;
    const file = (isProgram || isFlags) && (await readSourceFile(entry).catch(() => undefined));
    if (file && isFlags) flags = file.text.replaceAll("\n", " ").trim();
    else if (file) opened.set(entry, file);
  }
  return {
    files: entries.flatMap((entry) => opened.get(entry) ?? []),
    archive: { name, flags, isOrdered: isProgram && root === "" },
    skipped: entries
      .filter((entry) => !opened.has(entry) && entry.path !== flagsFileName)
      .map(({ path }) => path),
  };
}

function checkSize(name: string, size: number): void {
  if (size > maxFileBytes) throw new Error(`${name} is over the limit of 2 MiB.`);
}

async function readSourceFile({ path: name, read }: Entry): Promise<SourceFile> {
  if (dataName.test(name)) {
    throw new Error(`${name} is data: drop it on an array or a buffer in the Call tab.`);
  }
  if (name.length > 255)
    throw new Error(`The path ${name.slice(0, 40)}… is over the limit of 255 characters.`);
  const file = await read();
  checkSize(name, file.size);
  const text = await readText(file).catch((error: Error) => {
    throw new Error(`${name} could not be read. ${error.message}`);
  });
  if (text.includes("\0")) {
    throw new Error(`${name} is not text in UTF-8, or in UTF-16 with a byte-order mark.`);
  }
  return { name, text: text.replace(/\r\n?/g, "\n") };
}

function describeSkipped(paths: string[]): string {
  if (paths.length === 0) return "";
  const examples = paths.slice(0, 3).join(", ") + (paths.length > 3 ? ", …" : "");
  return `Skipped ${counted(paths.length, "file")} that the source does not include: ${examples}`;
}

function describeInvalidText(files: SourceFile[]): string {
  const positions = files.flatMap(({ name, text }) => {
    const index = text.split("\n").findIndex((line) => line.includes(replacementCharacter));
    return index < 0 ? [] : `${name}:${index + 1}`;
  });
  if (positions.length === 0) return "";
  return `Invalid text is shown as ${replacementCharacter} at ${positions.join(", ")}. Save the file as UTF-8, and open it again.`;
}
