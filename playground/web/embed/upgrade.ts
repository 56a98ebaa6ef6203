// Keeps one embed for each ISPC or Slang code block of the page, as the page changes.

import { create } from "../dom";
import { embedTag, isLanguage, languageOf, observedMarkup, textOf } from "./markup";
import { type Mount, mountEmbed, siblingSelector } from "./mount";

const mounts = new Map<HTMLElement, Mount>();
/** A highlighter may rewrite the copy inside an embed, so the copy itself is not compared. */
const copiedCode = new WeakMap<Element, string>();
const observer = new MutationObserver(synchronizeEmbeds);
let autorunsAll = false;

/** It may be called more than once. */
export function upgradeCodeBlocks(autorun: boolean): void {
  autorunsAll = autorun;
  // Client-side navigation replaces blocks, or reuses their elements for other code.
  observer.observe(document, observedMarkup);
  document.addEventListener("DOMContentLoaded", synchronizeEmbeds);
  synchronizeEmbeds();
}

function synchronizeEmbeds(): void {
  // The last block of a document that is still being parsed may be truncated.
  if (document.readyState === "loading") return;
  const blocks = new Set<HTMLElement>([...document.querySelectorAll("pre")].filter(isUpgradable));
  for (const [pre, mount] of mounts) {
    if (blocks.has(pre) && mount.isValid()) continue;
    mount.remove();
    mounts.delete(pre);
  }
  // A router that restores a page from a clone of its DOM also restores that page's embeds.
  for (const embed of document.querySelectorAll(siblingSelector)) {
    if (mounts.get(embed.previousElementSibling as HTMLElement)?.embed !== embed) embed.remove();
  }
  for (const pre of blocks) {
    const mount = mounts.get(pre) ?? mountEmbed(pre);
    mounts.set(pre, mount);
    copyCode(pre, mount.embed);
  }
}

function isUpgradable(pre: HTMLElement): boolean {
  if (!isLanguage(languageOf(pre).language) || pre.closest(embedTag)) return false;
  // A rich text editor would take the embed for content.
  return !pre.isContentEditable && !/^\s*\/\/@ +ignore\b/m.test(textOf(pre));
}

function copyCode(pre: HTMLElement, embed: HTMLElement): void {
  const { language } = languageOf(pre);
  if (embed.getAttribute("language") !== language) embed.setAttribute("language", language);
  embed.toggleAttribute("autorun", autorunsAll);
  const { file } = pre.dataset;
  const code = (file ? `//@ file ${file}\n` : "") + textOf(pre);
  // An unconditional write would trigger the observer again, without end.
  if (copiedCode.get(embed) !== code) embed.replaceChildren(create("pre", {}, code));
  copiedCode.set(embed, code);
}
