// A file with hidden lines. The editor contains the visible lines, and the compiler gets them all.

export interface Line {
  text: string;
  hidden: boolean;
}

/** Consecutive hidden lines. */
interface HiddenBlock {
  lines: Line[];
  /** How many visible lines precede it. It is Infinity for a block that ends the file. */
  lineIndex: number;
  /** True unless the block starts or ends the file, where it stays through every edit. */
  isInterior: boolean;
}

export class SampleFile {
  private hiddenBlocks: HiddenBlock[] = [];

  constructor(
    readonly name: string,
    private lines: Line[],
  ) {
    let lineIndex = 0;
    for (const line of lines) {
      const last = this.hiddenBlocks.at(-1);
      if (!line.hidden) lineIndex++;
      else if (last?.lineIndex === lineIndex) last.lines.push(line);
      else this.hiddenBlocks.push({ lines: [line], lineIndex, isInterior: lineIndex > 0 });
    }
    const last = this.hiddenBlocks.at(-1);
    if (last?.lineIndex === lineIndex) {
      Object.assign(last, { lineIndex: Infinity, isInterior: false });
    }
  }

  get hiddenCount(): number {
    return this.lines.length - this.getVisibleLines().length;
  }

  /** A file that is all set-up gets no tab. */
  get isHidden(): boolean {
    return this.lines.length > 0 && this.hiddenCount === this.lines.length;
  }

  /** What the reader sees. */
  get text(): string {
    return this.getVisibleLines()
      .map(({ text }) => text)
      .join("\n");
  }

  /** For each hidden block between visible lines, how many lines of `text` precede it. */
  get boundaries(): number[] {
    return this.hiddenBlocks.flatMap((block) => (block.isInterior ? block.lineIndex : []));
  }

  wholeText(): string {
    return this.lines.map(({ text }) => `${text}\n`).join("");
  }

  reveal(): void {
    for (const line of this.lines) line.hidden = false;
    this.hiddenBlocks = [];
  }

  /** Turns a line number of the whole text into one of `text`, or 0 if that line is hidden. */
  visibleLine(line: number): number {
    const upTo = this.lines.slice(0, line);
    return upTo.at(-1)?.hidden ? 0 : upTo.filter(({ hidden }) => !hidden).length;
  }

  /** The reverse of `visibleLine`. */
  wholeLine(visible: number): number {
    return this.lines.indexOf(this.getVisibleLines()[visible - 1] as Line) + 1;
  }

  /** Replaces `text` and `boundaries`. */
  edit(text: string, boundaries: number[]): void {
    this.lines = text.split("\n").map((text) => ({ text, hidden: false }));
    const visibleCount = this.lines.length;
    const pending = [...boundaries];
    // From the end, so that an insertion does not shift the indices that remain.
    for (const block of this.hiddenBlocks.toReversed()) {
      if (block.isInterior) block.lineIndex = pending.pop() ?? 0;
      this.lines.splice(Math.min(block.lineIndex, visibleCount), 0, ...block.lines);
    }
  }

  private getVisibleLines(): Line[] {
    return this.lines.filter(({ hidden }) => !hidden);
  }
}
