// Makes elements without parsing HTML, which a page's security policy may forbid.

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(
  label: string,
  onclick: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return create("button", { type: "button", onclick, ...properties }, label);
}

export function svg(
  tag: string,
  attributes: Record<string, string | number>,
  text = "",
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

export function tableRow(head: Node | string, ...cells: (Node | string)[]): HTMLElement {
  const data = cells.map((cell) => create("td", {}, cell));
  return create("tr", {}, create("th", { scope: "row" }, head), ...data);
}

export function tableHead(titles: string[]): HTMLElement {
  const cells = titles.map((title) => create("th", { scope: "col" }, title));
  return create("thead", {}, create("tr", {}, ...cells));
}

/** Putting the same children back would take the focus from them, or end a drag. */
export function showChildren(parent: HTMLElement, children: HTMLElement[]): void {
  const present = parent.children;
  if (children.length !== present.length || children.some((child, n) => child !== present[n])) {
    parent.replaceChildren(...children);
  }
}
