// The program in an embed. It comes from a share, or from code in the `//@` notation, which
// cmd/lanewise/doctest/sample.go also reads.

import { isSlang, isSource } from "../editor/rules";
import type { Viewpoint } from "../explorer/state";
import { formatVersion, type SharedProgram } from "../links";
import type { Request } from "../protocol";
import { type Line, SampleFile } from "./file";
import { isLanguage } from "./markup";

const laneChoices = [1, 4, 8, 16];
const maxSide = 4096;

export class Sample {
  files: SampleFile[] = [];
  lanes = 8;
  size = { width: 640, height: 400 };
  /** The values of sliders and color pickers that differ from their defaults, by name. */
  controls: object = {};
  /** A share's compile flags, and the fields of a request that they set, once they are parsed. */
  flags = "";
  parsedFlags: Partial<Request> = {};
  autorun = false;
  /** False for a sample that is only compiled. */
  runs = true;
  /** The pass to show, if any, and how. */
  readonly view: Partial<Viewpoint> = {};
  /** If it is set, types are shown: these, or with none named, all. */
  types?: string[];
  /** The file to compile, if a share names it. Somebody other than the page's author wrote it. */
  sharedMain?: string;

  /** An error's message is a sentence for the page's author. */
  constructor(language: string, lines: string[], share?: SharedProgram) {
    if (share) this.takeOptions(share);
    else if (!isLanguage(language)) throw new Error("The language must be ispc or slang.");
    this.read(`main.${language}`, lines);
    if (share) this.takeFiles(share);
    if (this.files.length === 0) throw new Error("The element holds no <pre> block of code.");
  }

  private read(firstName: string, texts: string[]): void {
    let lines: Line[] = [];
    const files = new Map([[firstName, lines]]);
    let hidden = false;
    for (const text of texts) {
      const [, directive, value = ""] = /^\s*\/\/@ +(\S+) *(.*)/.exec(text) ?? [];
      if (!directive) {
        if (lines.length > 0 || text !== "") lines.push({ text, hidden });
      } else if (directive === "hide" || directive === "show") {
        hidden = directive === "hide";
      } else if (directive === "file") {
        if (files.size === 1 && lines.length === 0) files.clear();
        if (value === "" || files.has(value)) throw new Error("Each file needs a name of its own.");
        [lines, hidden] = [[], false];
        files.set(value, lines);
      } else {
        this.set(directive, value);
      }
    }
    if (files.size === 1 && lines.length === 0) return;
    for (const [name, lines] of files) {
      while (lines.at(-1)?.text === "") lines.pop();
      this.files.push(new SampleFile(name, lines));
    }
  }

  private set(directive: string, value: string): void {
    if (directive === "lanes") {
      this.lanes = Number(value);
      if (!laneChoices.includes(this.lanes)) throw new Error("The lanes must be 1, 4, 8 or 16.");
    } else if (directive === "size") {
      const [, width = 0, height = 0] = /^(\d+)x(\d+)$/.exec(value)?.map(Number) ?? [];
      if (!isSide(width) || !isSide(height)) {
        throw new Error(`The size must be WIDTHxHEIGHT, each from 1 to ${maxSide}.`);
      }
      this.size = { width, height };
    } else if (directive === "autorun") {
      this.autorun = true;
    } else if (directive === "norun") {
      this.runs = false;
    } else if (directive === "pass") {
      this.view.step = value.trim();
    } else if (directive === "function") {
      this.view.symbol = value.trim();
    } else if (directive === "graph") {
      this.view.graph = true;
    } else if (directive === "types") {
      this.types = value.match(/\S+/g) ?? [];
    } else if (!["error", "trap", "ignore"].includes(directive)) {
      throw new Error(`There is no directive //@ ${directive}.`);
    }
  }

  private takeOptions({
    options: { lanes, width, height, controls, flags } = {},
  }: SharedProgram): void {
    this.lanes = laneChoices.find((choice) => choice === lanes) ?? this.lanes;
    if (isSide(width))
      this.size = { width, height: isSide(height) ? height : Math.ceil((width * 10) / 16) };
    this.controls = Object(controls);
    if (typeof flags === "string") this.flags = flags;
  }

  private takeFiles({ files, main }: SharedProgram): void {
    this.sharedMain = main;
    this.files = Object.entries({ [main]: "", ...files }).map(([name, content]) => {
      const texts = content.trimEnd().split(/\r\n?|\n/);
      return new SampleFile(
        name,
        texts.map((text) => ({ text, hidden: false })),
      );
    });
  }

  get showsExplorer(): boolean {
    return Boolean(this.view.step || this.types);
  }

  file(name: string | undefined): SampleFile | undefined {
    return this.files.find((file) => file.name === name);
  }

  request(): Request {
    const sources = this.sources();
    const main = this.sharedMain ?? sources[0] ?? this.files[0]?.name ?? "";
    const link = isSlang(main) ? [] : sources.filter((name) => name !== main && !isSlang(name));
    const files = Object.fromEntries(this.files.map((file) => [file.name, file.wholeText()]));
    return {
      lanes: this.lanes,
      ...this.parsedFlags,
      files,
      main,
      link,
      emit: ["wasm"],
      run: this.runs,
    };
  }

  /** The whole program, for the playground. */
  shared(): SharedProgram {
    const { files, main } = this.request();
    const { lanes, size, controls, flags } = this;
    const options = { lanes, ...size, controls, ...(flags && { flags }) };
    const panel = this.view.step ? "passes" : "types";
    const view = {
      tabs: Object.keys(files),
      ...(this.showsExplorer && { panel, explored: { view: this.view } }),
    };
    return { version: formatVersion, files, main, options, view };
  }

  /** The source files that no file includes or imports, as in the playground's drafts. */
  private sources(): string[] {
    const use =
      /(?:^|;)[ \t]*(?:#[ \t]*include[ \t]*["<]|(?:\w+ +)?(?:import|__include) +"?)([^">;\s]+)/gm;
    const used = this.files.flatMap((file) =>
      [
        ...file
          .wholeText()
          .replace(/\/\/.*/g, "")
          .matchAll(use),
      ].map(([, name = ""]) => moduleKey(name, file.name)),
    );
    return this.files
      .map(({ name }) => name)
      .filter(isSource)
      .filter((name) => !used.includes(moduleKey(name, name)));
  }
}

function isSide(pixels: unknown): pixels is number {
  return Number.isInteger(pixels) && Number(pixels) >= 1 && Number(pixels) <= maxSide;
}

/** The same for a file and for each way that `user` can name it: lib/a-b.slang and lib.a_b. */
function moduleKey(name: string, user: string): string | undefined {
  if (!isSlang(user) || (isSlang(name) && !name.endsWith(".slang")))
    return name.split(/[/\\]/).pop();
  const stem = name.replace(/\.slang$/, "");
  return stem.replaceAll("_", "-").split(/[./]/).pop();
}
