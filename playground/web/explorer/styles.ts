// Brings the explorer's style sheet along with its code.

import styles from "./explorer.css";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export function adoptStyles(root: Document | ShadowRoot): void {
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}
