// Displays an embed instead of a code block. React, Vue or another framework may own the block,
// and may hydrate it before or after this runs, so no node of the page is moved, removed or given
// an attribute.

import { create } from "../dom";
import { embedTag, languageOf } from "./markup";
import styles from "./mount.css";

export interface Mount {
  embed: HTMLElement;
  /** False once the page has rearranged the nodes around the block. */
  isValid(): boolean;
  /** Displays the block again. */
  remove(): void;
}

/** Matches an embed that `mountAsSibling` inserted. */
export const siblingSelector = `${embedTag}[data-upgraded]`;

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/** A shadow root cannot be detached, so a wrapper that a framework reuses keeps the same one. */
const shadowRoots = new WeakMap<Element, ShadowRoot>();
const siblingEmbeds = new WeakSet<Node>();

export function mountEmbed(pre: HTMLElement): Mount {
  const embed = document.createElement(embedTag);
  const wrapper = findWrapper(pre);
  return wrapper ? mountInShadowRoot(embed, pre, wrapper) : mountAsSibling(embed, pre);
}

/** Returns the parent of `pre` if it has only that block and controls, such as a copy button. */
function findWrapper(pre: HTMLElement): HTMLElement | undefined {
  const parent = pre.parentElement;
  if (parent?.localName !== "div" || languageOf(pre).block === pre) return undefined;
  if (parent.shadowRoot && !shadowRoots.has(parent)) return undefined;
  return parent.querySelector(":scope > :not(pre, button, span, div), p") ? undefined : parent;
}

/** A framework does not traverse a shadow root, and still controls the wrapper, as tabs do. */
function mountInShadowRoot(embed: HTMLElement, pre: HTMLElement, wrapper: HTMLElement): Mount {
  const root = shadowRoots.get(wrapper) ?? wrapper.attachShadow({ mode: "open" });
  shadowRoots.set(wrapper, root);
  root.adoptedStyleSheets = [sheet];
  root.replaceChildren(embed);
  return {
    embed,
    isValid: () => findWrapper(pre) === wrapper,
    remove() {
      root.adoptedStyleSheets = [];
      embed.replaceWith(create("slot", {}));
    },
  };
}

/** For a block without a wrapper: neither `<pre>` nor a parent such as `<li>` can host a shadow root. */
function mountAsSibling(embed: HTMLElement, pre: HTMLElement): Mount {
  if (!document.adoptedStyleSheets.includes(sheet)) {
    document.adoptedStyleSheets.push(sheet);
    hideSiblingsFromHydration();
  }
  siblingEmbeds.add(embed);
  embed.dataset.upgraded = "";
  pre.after(embed);
  const copyVisibility = () => {
    embed.hidden = getComputedStyle(pre).display === "none";
  };
  const observer = new ResizeObserver(copyVisibility);
  observer.observe(pre, { box: "border-box" });
  copyVisibility();
  return {
    embed,
    isValid: () => pre.nextElementSibling === embed,
    remove() {
      observer.disconnect();
      embed.remove();
    },
  };
}

/**
 * Hydration walks the DOM through `nextSibling`, and fails at a node that it did not render. No
 * event says whether a page will be hydrated, so the getter skips the inserted embeds. It is the
 * prototype's getter, because Svelte calls that one directly.
 */
function hideSiblingsFromHydration(): void {
  const getNext = Object.getOwnPropertyDescriptor(Node.prototype, "nextSibling")?.get;
  Object.defineProperty(Node.prototype, "nextSibling", {
    get() {
      const next = getNext?.call(this);
      return siblingEmbeds.has(next) ? next.nextSibling : next;
    },
  });
}
