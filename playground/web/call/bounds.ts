// Repeats a call with the compiler's bounds checks, and reports each access outside an argument.

import type { Place } from "../protocol";
import { Printer } from "../runner/printer";
import { Program } from "../runner/program";
import { counted } from "../wording";
import { Arguments, type Block } from "./arguments";
import type { Access } from "./extents";
import type { BoundsJob } from "./messages";

export interface Site extends Place {
  isWrite: boolean;
}

/** The report of compiler/internal/instrument for the "bounds" instrument. */
export interface BoundsReport {
  accesses: Record<string, Access[] | null>;
  sites: Site[] | null;
}

const addressSpace = 2 ** 32 - 1;

export function checkBounds(
  { module, sites, task }: BoundsJob,
  warn: (text: string) => void,
): void {
  const reported = new Set<string>();
  let blocks: Block[] = [];
  const checkAccess = (...words: number[]) => {
    const [index = 0, cache = 0, base = 0, address = 0, size = 0] = words.map((word) => word >>> 0);
    const block = findBlock(blocks, base) ?? findBlock(blocks, address);
    let [start, end] = block
      ? [block.address, block.address + block.size]
      : findGap(blocks, address);
    if (block && size > 0 && (address < start || address + size > end)) {
      const site = sites[index] as Site;
      const key = `${site.file} ${site.line} ${site.isWrite} ${block.name}`;
      if (!reported.has(key)) warn(describeViolation(site, block, address, size));
      reported.add(key);
      [start, end] = [0, addressSpace]; // each site is reported once
    }
    program.view(cache).setUint32(0, start, true);
    program.view(cache).setUint32(4, end - start, true);
  };
  const imports = { check_access: checkAccess };
  const program = new Program(
    new WebAssembly.Module(module),
    new Printer(() => {}),
    "",
    undefined,
    imports,
  );
  const allocated = new Arguments(program, task.settings, true);
  const words = allocated.passAll(task.signature);
  blocks = allocated.blocks;
  try {
    program.call(task.signature.name, ...words);
  } catch {
    // The unchecked call has reported the trap.
  }
}

/** Returns the block that contains an address, counting its margins. */
function findBlock(blocks: Block[], address: number): Block | undefined {
  return blocks.find(
    (block) =>
      address >= block.address - block.margin &&
      address < block.address + block.size + block.margin,
  );
}

/** Returns the range around an address that overlaps no block and no margin. */
function findGap(blocks: Block[], address: number): [start: number, end: number] {
  let [start, end] = [0, addressSpace];
  for (const block of blocks) {
    if (block.address < address) start = Math.max(start, block.address + block.size + block.margin);
    else end = Math.min(end, block.address - block.margin);
  }
  return start <= address && address < end ? [start, end] : [0, 0];
}

function describeViolation(site: Site, block: Block, address: number, size: number): string {
  const { name, stride } = block;
  const offset = (address - block.address) | 0;
  const index = Math.floor(
    (offset < 0 || offset >= block.size ? offset : offset + size - 1) / stride,
  );
  const position = site.line ? `${site.file}:${site.line}:${site.column}: ` : "";
  const length = counted(block.size / stride, "element");
  return `${position}Out-of-bounds ${site.isWrite ? "write" : "read"} of ${name}[${index}]: ${name} has ${length}.`;
}
