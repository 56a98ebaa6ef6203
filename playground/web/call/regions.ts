// The list of a Slang program's buffers and textures, each of which can be given a file.

import { create, showChildren } from "../dom";
import type { Region } from "../protocol";
import type { Resource } from "../runner/messages";
import { Chooser } from "./chooser";
import { formRow } from "./controls";
import { elementIn } from "./element";

interface Row {
  region: Region;
  chooser: Chooser;
}

export class RegionList {
  readonly element = create("div", {});
  /** By name, so that a file stays with its buffer through edits. */
  private readonly rows = new Map<string, Row>();

  constructor(private readonly changed: () => void) {}

  update(regions: Region[]): void {
    const open = regions.filter(({ kind, name }) => kind && name !== "outputTexture");
    const elements = open.map((region) => {
      const { chooser } = this.rowFor(region);
      const element = formRow(
        region.name,
        `${region.kind} of ${elementIn(region).label}`,
        chooser.element,
      );
      chooser.listenOn(element);
      return element;
    });
    showChildren(this.element, elements);
  }

  fileFor(region: Region): Promise<Resource> | undefined {
    if (!region.kind || !this.rows.has(region.name)) return undefined;
    const contents = this.rowFor(region).chooser.contents();
    return contents?.then(({ bytes, size }) => ({
      bytes,
      size: region.kind === "texture" ? size : undefined,
    }));
  }

  private rowFor(region: Region): Row {
    const destination = () => {
      const { name, kind, extent } = row.region;
      const texture = kind === "texture" ? { width: extent[0], height: extent[1] } : undefined;
      return { name, element: elementIn(row.region), texture };
    };
    const row: Row = this.rows.get(region.name) ?? {
      region,
      chooser: new Chooser(destination, this.changed, region.name),
    };
    row.region = region;
    this.rows.set(region.name, row);
    return row;
  }
}
