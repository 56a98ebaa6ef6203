// The heat map: how often each line ran, in how many lanes, and which accesses go lane by lane.

import { create, tableHead, tableRow } from "../dom";
import { hasImage, type Place } from "../protocol";
import { capitalize, exact } from "../wording";
import type { Backend } from "./backend";
import { DebugClient } from "./client";
import { type Gutters, keyOf } from "./gutters";
import type { Counting, Counts, Gather } from "./messages";
import { brief, type Places, placeLink } from "./wording";

const timeLimitSeconds = 20;
const listedLines = 100;

interface Heat {
  place: Place;
  runs: number;
  /** The percentage of the lanes that were on. */
  share: number;
  /** The sum, over all runs, of the lanes that were off. */
  wasted: number;
}

export class HeatMap {
  readonly element = create("div", {
    id: "heat",
    hidden: true,
    tabIndex: 0,
    role: "group",
    ariaLabel: "Heat map",
  });
  private readonly client = new DebugClient();
  /** Stands for the present measurement, so that a response for an earlier one can be dropped. */
  private token?: object;
  /** The latest measurement was of the Call tab's call. */
  isOfCall = false;

  constructor(
    private readonly backend: Backend,
    private readonly gutters: Gutters,
    private readonly places: Places,
  ) {}

  get isOn(): boolean {
    return !this.element.hidden;
  }

  turn(on: boolean): void {
    this.element.hidden = !on;
    void this.measure();
  }

  /** Drops the figures, and any run that is making them. */
  forget(why: string): void {
    this.token = undefined;
    this.client.abort();
    this.gutters.showHeat([]);
    this.element.replaceChildren(create("p", { className: "hint" }, why));
  }

  stop(): void {
    this.client.abort();
  }

  async measure(): Promise<void> {
    this.forget("Measuring…");
    if (!this.isOn) return;
    const token = {};
    this.token = token;
    try {
      const gathers: Gather[] = JSON.parse((await this.backend.build("gathers")).report);
      const [heats, summary] = await this.count(() => token === this.token);
      if (token === this.token) this.show(heats, gathers, summary);
    } catch (error) {
      if (token === this.token) this.forget((error as Error).message);
    }
  }

  private async count(isCurrent: () => boolean): Promise<[Heat[], string]> {
    const { counting, plan } = await this.backend.counting();
    const scene = await this.backend.scene(plan, false);
    if (!scene) return [[], "The program has nothing to run, so no lines are counted."];
    if (!isCurrent()) return [[], ""];
    this.isOfCall = scene.call !== undefined;
    const late = `The run took more than ${timeLimitSeconds} seconds, so no lines are counted.`;
    const timer = setTimeout(() => this.client.abort(late), timeLimitSeconds * 1000);
    try {
      const { sums, failure } = await this.client.send<Counts>({ kind: "count", scene, counting });
      const { width, height } = scene.request;
      const run = scene.call ? `One call of ${scene.call.signature.name}` : "One run";
      const what = hasImage(scene.plan) ? `One frame of ${width} × ${height}` : run;
      const cut = failure ? ` It ended early. ${failure}` : "";
      const key = "how often a gang ran each line, and the share of its lanes that were on";
      return [byLine(counting, sums), `${what}, in gangs of ${counting.lanes}: ${key}.${cut}`];
    } catch (error) {
      return [[], (error as Error).message];
    } finally {
      clearTimeout(timer);
    }
  }

  private show(heats: Heat[], gathers: Gather[], summary: string): void {
    const most = heats.reduce((most, { runs }) => Math.max(most, runs), 1);
    const heatAt = new Map(heats.map((heat) => [keyOf(heat.place), heat]));
    const marked = [...heats.map(({ place }) => place), ...gathers];
    this.gutters.showHeat(
      marked.map((place) => {
        const here = () => gathers.filter((gather) => keyOf(gather) === keyOf(place));
        return [place, () => gutterCell(heatAt.get(keyOf(place)), most, here())];
      }),
    );
    const items = gathers.map((gather) => this.explain(gather));
    this.element.replaceChildren(
      create("p", { className: "hint" }, summary),
      create("h2", {}, "Gathers and scatters"),
      items.length > 0
        ? create("ul", { id: "gathers" }, ...items)
        : create("p", {}, "None: every access is one scalar or a whole vector."),
    );
    if (heats.length > 0)
      this.element.append(create("h2", {}, "Lines, by wasted lanes"), this.table(heats));
  }

  private explain(gather: Gather): HTMLElement {
    return create(
      "li",
      {},
      create("strong", {}, capitalize(gather.kind)),
      " on ",
      placeLink(this.places, gather),
      `. ${gather.why} `,
      create("span", { className: "cure" }, gather.cure),
    );
  }

  private table(heats: Heat[]): HTMLElement {
    const { files } = this.backend.host.request();
    const listed = heats.toSorted(compareHeats).slice(0, listedLines);
    const rows = listed.map(({ place, runs, share, wasted }) => {
      const text = files[place.file ?? ""]?.split(/\r\n?|\n/)[(place.line ?? 0) - 1] ?? "";
      const code = create("code", {}, text.trim().slice(0, 200));
      return tableRow(
        placeLink(this.places, place),
        exact(runs),
        runs > 0 ? `${share}%` : "",
        exact(wasted),
        code,
      );
    });
    const head = tableHead(["Line", "Runs", "Lanes on", "Wasted", "Source"]);
    return create("table", {}, head, create("tbody", {}, ...rows));
  }
}

/** Orders by wasted lanes and then by runs, both descending. */
const compareHeats = (a: Heat, b: Heat) => b.wasted - a.wasted || b.runs - a.runs;

/** A line has the figures of its statement that wasted the most lanes. */
function byLine({ statements, lanes }: Counting, sums: number[]): Heat[] {
  const lines = new Map<string, Heat>();
  for (const [n, place] of statements.entries()) {
    const [runs = 0, on = 0] = sums.slice(2 * n, 2 * n + 2);
    // Rounding down keeps 100% for a line on which no lane was ever off.
    const share = Math.floor((100 * on) / (runs * lanes)) || 0;
    const heat = { place, runs, share, wasted: runs * lanes - on };
    const worst = lines.get(keyOf(place));
    if (!worst || compareHeats(heat, worst) < 0) lines.set(keyOf(place), heat);
  }
  return [...lines.values()];
}

function gutterCell(heat: Heat | undefined, most: number, gathers: Gather[]): HTMLElement {
  const marks = ["gather", "scatter"].flatMap((kind) => {
    const these = gathers.filter((gather) => gather.kind === kind);
    const title = these.map(({ why, cure }) => `A ${kind}. ${why} ${cure}`).join("\n\n");
    return these.length > 0 ? [create("b", { title }, kind.charAt(0).toUpperCase())] : [];
  });
  const cell = create(
    "span",
    { className: "heat" },
    create("span", { className: "marks" }, ...marks),
  );
  if (!heat) return cell;
  const { runs, share } = heat;
  cell.title = runs > 0 ? `Ran ${exact(runs)} times, with ${share}% of the lanes on` : "Never ran";
  cell.style.setProperty("--heat", String(Math.sqrt(runs / most)));
  cell.style.setProperty("--share", `${share}%`);
  cell.append(create("span", { className: "runs" }, brief(runs)));
  if (runs > 0) cell.append(create("span", { className: "share" }, `${share}%`));
  return cell;
}
