// What the explorer shows, and what it has changed. Go keeps both, and puts them in links.

import { button } from "../dom";
import type { Pointing } from "../editor/pointing";
import type { Edit, Place } from "../protocol";

export const sides = ["diff", "before", "after"] as const;
export type Side = (typeof sides)[number];

export interface Viewpoint {
  step: string;
  /** Empty for all that the step changes. */
  symbol: string;
  side: Side;
  graph: boolean;
  library: boolean;
  /** The output whose pipeline is shown. Empty for the default. */
  target: string;
}

/** The other end is ui/explorer.go. */
export interface Exploration {
  skip?: string[];
  edit?: Edit;
  view?: Partial<Viewpoint>;
}

/** What a view needs of the page around it. */
export interface Surroundings {
  pointing: Pointing;
  /** The address of the site's files. */
  site: URL;
  root?: ShadowRoot;
  /** Counts a source line as the reader does. */
  locate(place: Place): Place | undefined;
}

/** A button that lights a source line up, if the reader can see that line. */
export function sourceLink({ locate, pointing }: Surroundings, at: Place): HTMLElement[] {
  const place = at.line ? locate(at) : undefined;
  return place ? [button(`line ${place.line}`, () => pointing.choose(place))] : [];
}

/** A view comes from a stranger's link, so what does not fit gives way to the default. */
export function readViewpoint(view: unknown): Viewpoint {
  const { step, symbol, side, graph, library, target }: Record<string, unknown> = Object(view);
  const text = (value: unknown) => (typeof value === "string" ? value : "");
  return {
    step: text(step),
    symbol: text(symbol),
    side: sides.find((known) => known === side) ?? "diff",
    graph: graph === true,
    library: library === true,
    target: text(target),
  };
}
