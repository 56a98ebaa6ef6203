// A site of three pages in Vue, with the same blocks as react.ts. The wrapped block is a tab of a
// code group in the markup of VitePress, whose script selects a tab by its child index.

import { createSSRApp, createStaticVNode, h, ref, type VNode } from "vue";
import { renderToString } from "vue/server-renderer";
import { createProgram, type Site } from "./site";

function renderBareBlock(language: string, code: string): VNode {
  return h("pre", [h("code", { class: `language-${language}` }, code)]);
}

function renderCodeGroup(language: string, code: string): VNode {
  const renderTab = (language: string, code: string, hidden: boolean) =>
    h("div", { class: `language-${language}`, hidden }, [
      h("button", "Copy"),
      h("span", language),
      h("pre", [h("code", code)]),
    ]);
  const selectTab = (selectedIndex: number) => {
    for (const [index, tab] of [...(document.querySelector(".blocks")?.children ?? [])].entries()) {
      tab.toggleAttribute("hidden", index !== selectedIndex);
    }
  };
  return h("div", [
    ...[0, 1].map((index) => h("button", { onClick: () => selectTab(index) }, `Tab ${index}`)),
    h("div", { class: "blocks" }, [
      renderTab(language, code, false),
      renderTab("ispc", createProgram("second tab"), true),
    ]),
  ]);
}

const pages: Record<string, () => VNode[]> = {
  first: () => [
    renderBareBlock("ispc", createProgram("first bare")),
    h("ol", [h("li", [renderBareBlock("ispc", createProgram("first in a list"))])]),
    // Vue's compiler turns constant markup into such a node, which hydration skips by node count.
    createStaticVNode(
      `<pre class="language-ispc">${createProgram("first last")}</pre><p>Static</p>`,
      2,
    ),
  ],
  second: () => [
    renderBareBlock("js", "plain();"),
    h("p", "A paragraph"),
    renderBareBlock("ispc", createProgram("second bare")),
  ],
  third: () => [h("p", "No blocks")],
};

function createApp() {
  const currentPage = ref("first");
  const navigate = (name: string) => {
    currentPage.value = name;
  };
  const render = () => {
    const pageName = currentPage.value;
    const links = Object.keys(pages).map((name) =>
      h("button", { onClick: () => navigate(name) }, name),
    );
    const element = h("lanewise-playground", { language: "ispc", lanes: "4" }, [
      h("pre", createProgram(`${pageName} element`)),
    ]);
    return h("article", [
      h("nav", links),
      pages[pageName]?.(),
      pageName === "third"
        ? renderCodeGroup("js", "wrapped();")
        : renderCodeGroup("ispc", createProgram(`${pageName} wrapped`)),
      pageName !== "third" && element,
    ]);
  };
  return createSSRApp({ render });
}

export const site: Site = {
  renderHTML: () => renderToString(createApp()),
  hydrate: async (container) => void createApp().mount(container),
};
