// Shows a program's structs and interface values as bytes.

import type { CompilerClient } from "../compiler/client";
import { create } from "../dom";
import type { Form, Request, Span, TypeLayout } from "../protocol";
import { counted } from "../wording";
import { drawBytes } from "./bytes";
import { Inquiry } from "./inquiry";
import { type Surroundings, sourceLink } from "./state";

/** Past this many types, each is drawn only when it is opened. */
const maxOpen = 12;
const hues = [255, 165, 45, 340, 205, 110, 15, 295];

const meanings: Record<string, string> = {
  uniform: "one copy for the gang, as in C",
  varying: "each field once for each lane",
  soa: "one block of an array, with each field of its elements side by side",
  natural: "as the CPU holds it",
  std430: "in a GPU's storage buffer",
  std140: "in a GPU's constant buffer",
};

export class TypesView {
  readonly element = create("div", {
    className: "explorer types",
    tabIndex: 0,
    role: "group",
    ariaLabel: "Types",
  });
  private readonly inquiry: Inquiry;
  private drawn = "";

  constructor(
    compiler: CompilerClient,
    private readonly around: Surroundings,
  ) {
    this.inquiry = new Inquiry(compiler, this.element);
  }

  /** With `names`, only those types are drawn. */
  show(request: Request, names: string[] = []): void {
    this.inquiry.getAnswer(
      { ...request, emit: [], look: { types: true, stop: true } },
      ({ ok, types = [] }) => {
        const key = JSON.stringify(types);
        if (!ok || key === this.drawn) return;
        this.drawn = key;
        const shown = types.filter(({ name }) => names.length === 0 || names.includes(name));
        const cards = shown.map((type, n) => this.card(type, n < maxOpen));
        const hint = "Declare a struct, or in Slang an interface, to see where its bytes lie.";
        this.element.replaceChildren(
          ...order(shown),
          ...(cards.length > 0 ? cards : [create("p", { className: "note" }, hint)]),
        );
      },
    );
  }

  clear(): void {
    this.inquiry.cancel();
    this.element.replaceChildren();
    this.drawn = "";
  }

  private card(type: TypeLayout, open: boolean): HTMLElement {
    const kind = create("span", {}, type.interface ? "interface " : "struct ");
    const card = create(
      "details",
      { className: "type", open },
      create("summary", {}, kind, create("code", {}, type.name)),
    );
    const fill = () => {
      if (card.open && card.childElementCount === 1) card.append(...this.contents(type));
    };
    card.ontoggle = fill;
    fill();
    return card;
  }

  private contents(type: TypeLayout): HTMLElement[] {
    const names: string[] = [];
    const hueOf = ({ name }: Span) => {
      const field = name.replace(/\[\d+\]/g, "");
      if (!names.includes(field)) names.push(field);
      return hues[names.indexOf(field) % hues.length] ?? 0;
    };
    // Thirty-two bytes are eight lanes of floats, and sixteen what a GPU aligns to.
    const rowBytes = type.forms.some(({ title }) => title === "varying") ? 32 : 16;
    const figures = type.forms.map((form, n) => {
      const holds = type.interface && n > 0;
      return create(
        "figure",
        {},
        create(
          "figcaption",
          {},
          ...(holds ? ["holding "] : []),
          create("code", {}, form.title),
          " ",
          create("span", {}, describe(type, form, n)),
        ),
        drawBytes(form, rowBytes, holds ? "unused" : "padding", hueOf),
        fieldTable(form),
      );
    });
    const link = sourceLink(this.around, type);
    return [
      create("p", { className: "origin" }, ...link, type.interface ? "" : (type.note ?? "")),
      ...figures,
    ];
  }
}

function describe(type: TypeLayout, { title, size, align, spans = [] }: Form, n: number): string {
  if (!type.interface) {
    return `${counted(size, "byte")}, aligned to ${align}: ${meanings[title.replace(/<.*/, "")] ?? ""}`;
  }
  const [payload, last] = [type.forms[0]?.spans?.at(-1), spans.at(-1)];
  if (!payload || !last) return "";
  if (n === 0) return `${counted(size, "byte")}: two tags, and a payload of ${payload.size}`;
  return `uses ${last.offset + last.size - payload.offset} of the payload's ${counted(payload.size, "byte")}`;
}

function order(types: TypeLayout[]): HTMLElement[] {
  const items = types
    .filter((type) => type.interface)
    .map(({ note = "", needs }) =>
      create(
        "li",
        {},
        note + (needs ? `. It waits for ${needs.join(" and ")}, which it holds.` : "."),
      ),
    );
  if (items.length === 0) return [];
  const title = "The order in which payloads were sized";
  return [
    create(
      "div",
      { className: "order" },
      create("strong", {}, title),
      create("ol", { ariaLabel: title }, ...items),
    ),
  ];
}

function fieldTable({ spans = [] }: Form): HTMLElement {
  const row = (tag: "th" | "td", ...cells: (string | number)[]) =>
    create("tr", {}, ...cells.map((cell) => create(tag, {}, String(cell))));
  const details = create("details", { className: "fields" }, create("summary", {}, "Offsets"));
  details.ontoggle = () => {
    const rows = spans.map(({ offset, size, name, type, value }) =>
      row("td", offset, size, name, value ? `${type} = ${value}` : type),
    );
    if (details.childElementCount === 1)
      details.append(create("table", {}, row("th", "offset", "size", "field", "type"), ...rows));
  };
  return details;
}
