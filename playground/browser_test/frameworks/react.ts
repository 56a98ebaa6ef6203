// A site of three pages in React. Its blocks are those of react-markdown, which have no wrapper,
// and blocks in the markup of Docusaurus, which remounts them after hydration.

import { createElement as h, useEffect, useState } from "react";
import { hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server";
import Markdown from "react-markdown";
import { createProgram, type Site } from "./site";

function createFence(language: string, code: string, indent = ""): string {
  return `\`\`\`${language}\n${code}\n\`\`\``.replace(/^/gm, indent);
}

// React reuses the <pre> and <code> elements of one page for the blocks of the next.
const markdownPages: Record<string, string[]> = {
  first: [
    createFence("ispc", createProgram("first bare")),
    "1. A step",
    createFence("ispc", createProgram("first in a list"), "   "),
    createFence("ispc", createProgram("first last")),
  ],
  second: [
    "A paragraph",
    createFence("ispc", createProgram("second bare")),
    createFence("js", "plain();"),
  ],
  third: ["No blocks"],
};

function WrappedBlock({ language, code }: { language: string; code: string }) {
  const line = h("span", null, code, h("br"));
  const copyButton = h("button", { type: "button" }, "Copy");
  const content = h("div", null, h("pre", null, h("code", null, line)), copyButton);
  return h("div", { className: `language-${language}` }, content);
}

function App({ onHydrated }: { onHydrated?: () => void }) {
  const [pageName, setPageName] = useState("first");
  const [isHydrated, setHydrated] = useState(false);
  useEffect(() => setHydrated(true), []);
  useEffect(() => (isHydrated ? onHydrated?.() : undefined), [isHydrated, onHydrated]);
  const links = Object.keys(markdownPages).map((name) =>
    h("button", { key: name, type: "button", onClick: () => setPageName(name) }, name),
  );
  const wrapped =
    pageName === "third"
      ? { language: "js", code: "wrapped();" }
      : { language: "ispc", code: createProgram(`${pageName} wrapped`) };
  const element = h(
    "lanewise-playground",
    { language: "ispc", lanes: "4" },
    h("pre", null, createProgram(`${pageName} element`)),
  );
  return h(
    "article",
    null,
    h("nav", null, links),
    h(Markdown, null, markdownPages[pageName]?.join("\n\n")),
    h(WrappedBlock, { key: String(isHydrated), ...wrapped }),
    pageName !== "third" && element,
  );
}

export const site: Site = {
  renderHTML: async () => renderToString(h(App)),
  hydrate: (container) =>
    new Promise((onHydrated) => void hydrateRoot(container, h(App, { onHydrated }))),
};
