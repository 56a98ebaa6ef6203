// Light or dark. The page follows the system until the visitor chooses the other one.

import { readStored, store } from "./storage";

const key = "lanewise.theme";
const root = document.documentElement;

export function restoreTheme(): void {
  root.dataset.theme = readStored(key);
}

export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = next === system ? "" : next;
  store(key, root.dataset.theme);
}
