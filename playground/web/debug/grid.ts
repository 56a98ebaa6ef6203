// Draws a stop: each variable in each lane, and why each lane is inactive.

import { button, create } from "../dom";
import type { Reason, Row, View } from "./messages";
import { abbreviateCells, nameLanes, type Places, placeLink } from "./wording";

export class Grid {
  private readonly table = create("table", { ariaLabel: "Variables in each lane" });
  readonly element = create(
    "div",
    { className: "debug-grid", tabIndex: 0, role: "group", ariaLabel: "Variables" },
    this.table,
  );
  readonly legend = create("ul", { className: "debug-idle", ariaLabel: "Idle lanes" });
  /** The cells of the stop that was shown before this one, and of this one, by call and row. */
  private earlier = new Map<string, string[]>();
  private present = new Map<string, string[]>();
  private step = -1;

  constructor(
    private readonly places: Places,
    private readonly onToggle: (path: string) => void,
  ) {}

  forget(): void {
    this.present = new Map();
    this.step = -1;
  }

  /** `call` tells apart the variables of different calls. */
  show(view: View, call: string): void {
    const moved = view.step !== this.step;
    if (moved) [this.earlier, this.present] = [this.present, new Map()];
    this.step = view.step;
    const reasons = Array.from({ length: view.lanes }, (_, lane) =>
      view.idle?.find(({ lanes }) => lanes?.includes(lane)),
    );
    const focused = this.table.querySelector<HTMLElement>("button:focus")?.title;
    const rows = (view.rows ?? []).map((row) => this.row(row, reasons, `${call} ${row.path}`));
    this.table.replaceChildren(this.head(view, reasons), create("tbody", {}, ...rows));
    for (const toggle of this.table.querySelectorAll("button")) {
      if (toggle.title === focused) toggle.focus();
    }
    const isNews = (row: HTMLElement) =>
      row.querySelector(".changed") || !this.earlier.has(`${call} ${row.dataset.path}`);
    if (moved) this.bringIntoSight(rows.filter(isNews).at(-1));
    this.legend.replaceChildren(...(view.idle ?? []).map((reason) => this.explain(reason)));
  }

  private bringIntoSight(row?: HTMLElement): void {
    if (!row) return;
    const { scrollTop, clientHeight } = this.element;
    const lowest = row.offsetTop + row.offsetHeight - clientHeight;
    const highest = row.offsetTop - (this.table.tHead?.offsetHeight ?? 0);
    this.element.scrollTop = Math.min(Math.max(scrollTop, lowest), highest);
  }

  private head({ mistake, pixel }: View, reasons: (Reason | undefined)[]): HTMLElement {
    const numbers = reasons.map((reason, lane) => {
      const cell = create("th", { scope: "col", className: reason ? "off" : "on" }, String(lane));
      if (lane === pixel?.lane) cell.append(create("small", {}, " pixel"));
      cell.classList.toggle("wrong", mistake?.lanes?.includes(lane) === true);
      return cell;
    });
    const states = reasons.map((reason) => {
      if (!reason) return create("td", { className: "on" }, "on");
      const title = `Off: ${reason.text} on ${this.places.label(reason.place)}`;
      const why = `${reason.kind} ${reason.place.line ?? ""}`;
      return create("td", { className: "off", title }, why);
    });
    return create(
      "thead",
      {},
      create("tr", {}, create("th", { scope: "row" }, "Lane"), ...numbers),
      create(
        "tr",
        { className: "mask" },
        create("th", { scope: "row" }, "On, or off at"),
        ...states,
      ),
    );
  }

  private row(row: Row, reasons: (Reason | undefined)[], key: string): HTMLElement {
    const values = row.cells ?? [];
    const before = this.earlier.get(key);
    this.present.set(key, values);
    const isShared = values.length < reasons.length;
    const labels = isShared ? values : abbreviateCells(values);
    const cells = values.map((value, lane) => {
      const title = value === "?" ? "Not set yet" : value;
      const cell = create("td", { title }, labels[lane] ?? value);
      cell.classList.toggle("off", !isShared && reasons[lane] !== undefined);
      cell.classList.toggle("changed", before !== undefined && before[lane] !== value);
      return cell;
    });
    const only = cells[0] ?? create("td", { className: "hint" }, row.type);
    if (cells.length === 0 || isShared) {
      only.colSpan = reasons.length;
      only.classList.add("shared");
      only.classList.toggle("uniform", cells.length > 0);
    }
    const made = create("tr", {}, this.name(row), ...(cells.length > 0 ? cells : [only]));
    made.dataset.path = row.path;
    return made;
  }

  private name({ name, path, type, depth, global, hasParts, open }: Row): HTMLElement {
    const title = `${type} ${path}`;
    const label = hasParts
      ? button(name, () => this.onToggle(path), { title, ariaExpanded: String(open) })
      : create("span", { title }, name);
    const cell = create("th", { scope: "row" }, label);
    if (global && depth === 0) cell.append(create("small", {}, " global"));
    cell.style.setProperty("--depth", String(depth));
    return cell;
  }

  private explain({ lanes, text, place }: Reason): HTMLElement {
    const who = create("strong", {}, nameLanes(lanes ?? []));
    return create("li", {}, who, ` ${text} on `, placeLink(this.places, place));
  }
}
