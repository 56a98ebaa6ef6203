// What the name of a parameter suggests about its role and its value.

import { isFloat, type Numeric } from "./numbers";

/** Returns the last name in a path, in snake case: "mesh.numPoints" gives "num_points". */
export function getWords(path: string): string {
  const name = /\w*(?=\W*$)/.exec(path)?.[0] ?? "";
  return name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
}

const matchName = (pattern: RegExp) => (path: string) => pattern.test(getWords(path));

export const isWidth = matchName(
  /^(w|nx|(\w+_)?(width|cols|columns)|(x_?(res|size|dim))|(res|size|dim)_?x)$/,
);
export const isHeight = matchName(
  /^(h|ny|(\w+_)?(height|rows)|(y_?(res|size|dim))|(res|size|dim)_?y)$/,
);
export const isCount = matchName(
  /^(n|(n|num)_\w+|(\w+_)?(count|size|len|length|num|total|elements))$/,
);
export const isChannelCount = matchName(/channel|components|^(bpp|n?_?ch|comps?)$|per_pixel/);
export const isWindowSize = matchName(/radius|kernel|filter|window|taps|ksize|^pad/);
export const isStride = matchName(/stride|pitch|^(inc|ld)_?[a-z]?$/);
export const isOutput = matchName(/^(v?out|res(ult)?s?$|dst|dest|hist|bins|sums?$|counts$)/);

type Defaults = [matches: (path: string) => boolean, value: string][];

const floatDefaults: Defaults = [
  [matchName(/^(x0|x_?min|min_?x)$/), "-2"],
  [matchName(/^(y0|y_?min|min_?y)$/), "-1"],
  [matchName(/^(lo|low|lower|min)(_|$)/), "0"],
  [matchName(/^([xy]1|[xy]_?max|max_?[xy]|hi|high|upper|time|t)$|^max/), "1"],
  [matchName(/^(d[txy]|eps(ilon)?|tol(erance)?)$/), "0.01"],
  [matchName(/thresh/), "0.5"],
];

const integerDefaults: Defaults = [
  [matchName(/(^|_)(start|begin|first|offset|lo|low|min)(_|$)|^[txyz]0$/), "0"],
  [isChannelCount, "4"],
  [isWindowSize, "3"],
  [isStride, "1"],
  [matchName(/iter|steps|times|passes|repeat|bounces|^max/), "100"],
];

const isRangeEnd = matchName(/^[txyz]1$|(^|_)end(_|$)/);

/** Returns the value that a name calls for, if any. */
export function findNamedDefault(path: string, type: Numeric): string | undefined {
  return (isFloat(type) ? floatDefaults : integerDefaults).find(([matches]) => matches(path))?.[1];
}

export function getDefaultValue(path: string, type: Numeric): string {
  if (type.values) return type.values[0]?.name ?? "0";
  if (type.scalar === "bool") return "true";
  return findNamedDefault(path, type) ?? (!isFloat(type) && isRangeEnd(path) ? "16" : "2");
}
