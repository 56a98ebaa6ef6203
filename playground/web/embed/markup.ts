// Reads code out of a page's markup, as cmd/lanewise/doctest/html.go does for `lanewise doctest`.

export const embedTag = "lanewise-playground";

/** The directives that can also be attributes of the element. */
export const settings = ["lanes", "size", "autorun", "norun", "pass", "function", "graph", "types"];

/** The mutations that can change a block's language or code. */
export const observedMarkup: MutationObserverInit = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class", "data-language", "data-file", "hidden"],
};

/** How far above a `<pre>` a site generator may name its language. */
const wrapperLevels = 2;

export function isLanguage(name: string): boolean {
  return name === "ispc" || name === "slang";
}

/** `block` is the `<pre>`, or the outermost wrapper that names the language and contains no other. */
export function languageOf(pre: Element): { language: string; block: Element } {
  let language = namedLanguage(pre.querySelector(":scope > code"));
  let block = pre;
  let node: Element | null = pre;
  for (let level = 0; node && level <= wrapperLevels; level++, node = node.parentElement) {
    const named = namedLanguage(node);
    language ||= named;
    if (named && named === language && node.querySelectorAll("pre").length <= 1) block = node;
  }
  return { language, block };
}

function namedLanguage(node: Element | null): string {
  const named = /(?:^|\s)language-(\S+)/.exec(node?.getAttribute("class") ?? "")?.[1];
  return (named ?? node?.getAttribute("data-language") ?? "").toLowerCase();
}

/** Some highlighters end a line with `<br>`, or give each a `<div>`. */
export function textOf(pre: Element): string {
  let text = "";
  const walker = document.createTreeWalker(pre, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const startsLine = node.nodeName === "DIV" && text !== "" && !text.endsWith("\n");
    text += node.nodeName === "BR" || startsLine ? "\n" : (node.nodeValue ?? "");
  }
  return text.replaceAll("\u00a0", " ");
}

/** Says all that an element's attributes and blocks do, in the `//@` notation of sample.ts. */
export function readMarkup(embed: Element): { language: string; lines: string[] } {
  const blocks = [...embed.querySelectorAll("pre")].filter(
    (pre) => languageOf(pre).language !== "output",
  );
  const language =
    embed.getAttribute("language")?.toLowerCase() ||
    blocks.map((pre) => languageOf(pre).language).find(Boolean) ||
    "ispc";
  const directives = settings
    .filter((name) => embed.hasAttribute(name))
    .map((name) => `//@ ${name} ${embed.getAttribute(name)}`);
  const code = blocks.flatMap((pre) => [
    ...(pre.dataset.file === undefined ? [] : [`//@ file ${pre.dataset.file}`]),
    pre.hidden ? "//@ hide" : "//@ show",
    ...dedent(textOf(pre)),
  ]);
  return { language, lines: [...directives, ...code] };
}

/** Splits code into lines, without the space around it or the indentation that they all share. */
function dedent(code: string): string[] {
  const lines = code
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const margin = indents.reduce((least, indent) => Math.min(least, indent), code.length);
  return lines.map((line) => line.slice(margin).trimEnd());
}
