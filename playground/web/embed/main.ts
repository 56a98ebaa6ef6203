// The entry point of embed.js. docs/embedding.md is its manual.

import { EmbedElement } from "./element";
import { embedTag } from "./markup";
import { upgradeCodeBlocks } from "./upgrade";

// A page may load the script twice, from two URLs. The first copy then does the work of both.
const ownClass = Object.assign(EmbedElement, { upgradeCodeBlocks });
if (!customElements.get(embedTag)) customElements.define(embedTag, ownClass);
const registeredClass = customElements.get(embedTag) as typeof ownClass;

// A module has no `document.currentScript`.
const script = document.querySelector<HTMLElement>('script[src*="embed.js"][data-upgrade]');
if (script) registeredClass.upgradeCodeBlocks(script.dataset.upgrade === "autorun");
