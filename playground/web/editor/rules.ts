// The tokens of ISPC and Slang and their colors. An embed uses them before it has CodeMirror.

export type Rules = [pattern: RegExp, style: string | null][];

export function words(list: string): RegExp {
  return new RegExp(`^(?:${list.trim().split(/\s+/).join("|")})\\b`);
}

export const quoted = /^"(?:[^"\\]|\\.)*"?/;
export const number = /^\.?\d(?:[eEpP][+-]|\.(?!\.)|\w)*/;

export const ispcRules: Rules = [
  [/^\/\/.*/, "comment"],
  [/^#\s*\w+/, "meta"],
  [quoted, "string"],
  [/^\.\.\./, null],
  [number, "number"],
  [words("uniform varying soa"), "modifier"],
  [
    words(`break case cdo cfor cif const continue cwhile default delete do else enum export extern
      for foreach foreach_active foreach_tiled foreach_unique goto if in inline launch new noinline
      operator return sizeof static struct switch sync task template typedef typename unmasked
      while`),
    "keyword",
  ],
  [
    words(`void bool u?int(?:8|16|32|64)? float(?:16)? double signed unsigned size_t ptrdiff_t
      u?intptr_t`),
    "typeName",
  ],
  [words("true false NULL programIndex programCount (?:task|thread)(?:Index|Count)[012]?"), "atom"],
  [/^[A-Z][A-Z\d_]+\b/, "atom"],
  [/^\w+(?=\s*\()/, "variableName.function"],
  [/^[A-Z]\w*/, "typeName"],
  [/^\w+/, null],
];

export const slangRules: Rules = [
  [/^\/\/\s*TEST_INPUT:.*/, "meta"],
  [/^\/\/.*/, "comment"],
  [/^#\s*\w+/, "meta"],
  [quoted, "string"],
  [number, "number"],
  [/^(?:playground|vk)(?:::\w+)+|^SV_\w+/, "meta"],
  [/^\.[a-zA-Z_]\w*\b(?!\s*\()/, null],
  [
    words(`uniform groupshared in out inout __ref __constref row_major column_major no_diff public
      private internal`),
    "modifier",
  ],
  [
    words(`as associatedtype break case catch cbuffer class const continue default defer discard do
      dyn each else enum expand export extension extern for func get if implementing import
      __include __init inline interface is let module namespace new operator override property
      return set sizeof some static struct __subscript switch this throw throws try typealias typedef
      using var where while`),
    "keyword",
  ],
  [
    words(`void vector matrix This
      (?:bool|half|float|double|u?int|(?:u?int|float)(?:8|16|32|64)_t)(?:[1-4](?:x[1-4])?)?`),
    "typeName",
  ],
  [words("true false none nullptr"), "atom"],
  [words("shader numthreads format mutating anyValueSize ForceUnroll ForceInline unroll"), "meta"],
  [/^[A-Z][A-Z\d_]+\b/, "atom"],
  [/^[A-Z]\w*(?!\w*\s*\()/, "typeName"],
  [/^\w+(?=\s*\()/, "variableName.function"],
  [/^\w+/, null],
];

/** The extensions are those of `LanguageOf` in protocol/language.go. */
export function isSlang(fileName: string): boolean {
  return /\.(?:slangh?|hlsli?|fxh?|compute)$/i.test(fileName);
}

/** Tells a file that is compiled from a header, as `IsSource` in drafts/project.go does. */
export function isSource(fileName: string): boolean {
  return /\.(?:ispc|lir|slang|hlsl|fx|compute)$/i.test(fileName);
}

export const tokenColors = {
  comment: "light-dark(#626880, #9096ae)",
  keyword: "light-dark(#6f3bd0, #bfa5ff)",
  modifier: "light-dark(#b82270, #ff8fc2)",
  typeName: "light-dark(#0a6e76, #62d4cf)",
  "variableName.function": "light-dark(#1d5bc4, #86b7ff)",
  number: "light-dark(#a34a00, #ffb277)",
  atom: "light-dark(#a34a00, #ffb277)",
  string: "light-dark(#22722f, #9fdb8c)",
  meta: "light-dark(#8f5b00, #f0c060)",
};
