// Highlighting for ISPC, Slang and the listings. Each is a list of patterns, tried in order.

import { StreamLanguage, type StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { ispcRules, isSlang, number, quoted, type Rules, slangRules, words } from "./rules";

function readToken(stream: StringStream, rules: Rules): string | null {
  for (const [pattern, style] of rules) {
    if (stream.match(pattern)) return style;
  }
  stream.next();
  return null;
}

function withBraces(name: string, rules: Rules): Extension {
  return StreamLanguage.define<{ inComment: boolean; depth: number }>({
    name,
    startState: () => ({ inComment: false, depth: 0 }),
    token(stream, state) {
      if (state.inComment || stream.match("/*")) {
        state.inComment = !stream.match(/^.*?\*\//);
        if (state.inComment) stream.skipToEnd();
        return "comment";
      }
      if (stream.peek() === "{") state.depth++;
      if (stream.peek() === "}") state.depth = Math.max(state.depth - 1, 0);
      return readToken(stream, rules);
    },
    indent(state, textAfter, context) {
      if (state.inComment) return null;
      return Math.max(state.depth - (textAfter.startsWith("}") ? 1 : 0), 0) * context.unit;
    },
    languageData: {
      commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
      indentOnInput: /^\s*\}$/,
    },
  });
}

const ispc = withBraces("ispc", ispcRules);
const slang = withBraces("slang", slangRules);

function listing(name: string, rules: Rules): Extension {
  return StreamLanguage.define({ name, token: (stream) => readToken(stream, rules) });
}

const ir = listing("ir", [
  [/^;.*/, "comment"],
  [quoted, "string"],
  [/^-/, "number"],
  [number, "number"],
  [/^%[\w.$]+/, null],
  [/^\^[\w.$]+/, "meta"],
  [/^@[\w.$]+/, "variableName.function"],
  [words("true false poison"), "atom"],
  // A type with lanes is the IR's "varying".
  [/^(?:bool|ptr|[a-z]+\d+)x\d+\b/, "modifier"],
  [/^(?:void|bool|ptr|[if]\d+)\b/, "typeName"],
  [/^[\w.]+/, "keyword"],
]);

const wat = listing("wat", [
  [/^;;.*|^\(;.*?;\)/, "comment"],
  [quoted, "string"],
  [/^\$[^\s()]+/, "variableName.function"],
  [/^[+-]?(?:inf\b|nan\b|\d[\w.+-]*)/, "number"],
  // SIMD instructions stand out, since they are what a reader comes for.
  [/^(?:v128|[if]\d+x\d+)\.\w+/, "modifier"],
  [/^(?:[if](?:32|64)|v128|[if]\d+x\d+|funcref)(?![\w.])/, "typeName"],
  [/^\w+[.=][a-z_.\d]*/, null],
  [/^\w+/, "keyword"],
]);

const json = listing("json", [
  [/^"(?:[^"\\]|\\.)*"(?=:)/, "keyword"],
  [quoted, "string"],
  [number, "number"],
  [words("true false null"), "atom"],
]);

const wgsl = withBraces("wgsl", [
  [/^@\w+/, "meta"],
  [words("fn override enable requires diagnostic loop continuing"), "keyword"],
  [words("storage workgroup function read read_write write"), "modifier"],
  [
    words(
      "[fiu]32 f16 vec[234][fiuh]? mat[234]x[234][fh] array atomic ptr sampler\\w* texture_\\w+",
    ),
    "typeName",
  ],
  ...slangRules,
]);

const glsl = withBraces("glsl", [
  [words("layout buffer shared readonly writeonly flat"), "modifier"],
  [
    words(
      "[biud]?vec[234] d?mat[234](?:x[234])? [iu]?(?:sampler|texture|image)(?:[123]D|Cube)\\w*",
    ),
    "typeName",
  ],
  [/^gl_\w+/, "atom"],
  ...slangRules,
]);

const spirv = listing("spirv", [
  [/^;.*/, "comment"],
  [quoted, "string"],
  [/^%\w+/, null],
  [/^Op\w+/, "keyword"],
  [number, "number"],
  [/^\w+/, "typeName"],
]);

export const languages = { ispc, slang, ir, wat, json, wgsl, glsl, spirv };

export function languageOfFile(name: string): Extension {
  if (isSlang(name)) return slang;
  return /\.lir$/i.test(name) ? ir : ispc;
}
