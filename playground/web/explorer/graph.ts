// Draws a function's control flow, with the branches on which lanes can part marked.

import { create, svg } from "../dom";
import { loadWorkerScript } from "../download";
import type { Block, SymbolDiff } from "../protocol";
import { counted } from "../wording";
import type { Placed, Point, Unplaced } from "./layout-worker";
import { rowsOf } from "./rows";
import type { Side, Surroundings } from "./state";

/** More than this could not be read, and would take minutes to place. */
const maxBlocks = 800;
const [characterWidth, lineHeight, padding] = [6.7, 15, 5];
const branchNames = { divergent: "divergent", mask: "mask test", uniform: "uniform" };
const legend = {
  divergent: "lanes can go different ways",
  mask: "skips code that no lane needs",
  uniform: "all lanes go the same way",
};

interface Node extends Block {
  /** The block's IR, from its label on. */
  code: string[];
  labels: string[];
}

export class GraphView {
  private readonly figures = create("div", {
    className: "figures",
    tabIndex: 0,
    role: "group",
    ariaLabel: "Control flow",
  });
  private readonly code = create("pre", { className: "block-code", tabIndex: 0, hidden: true });
  private readonly key = create("p", { className: "legend" });
  readonly element = create("div", { className: "graph" }, this.key, this.figures, this.code);
  private worker?: Worker;
  private turn = 0;

  constructor(private readonly around: Surroundings) {}

  async show(definition: SymbolDiff | undefined, side: Side): Promise<void> {
    const turn = ++this.turn;
    this.worker?.terminate();
    const graphs = (side === "diff" ? (["before", "after"] as const) : [side])
      .map((shown) => ({ shown, nodes: definition ? this.nodesOf(definition, shown) : [] }))
      .filter(({ nodes }) => nodes.length > 0);
    const most = Math.max(...graphs.map(({ nodes }) => nodes.length));
    if (graphs.length === 0) return this.say("There is no function here to draw.");
    if (most > maxBlocks)
      return this.say(`This function has ${most} blocks. At most ${maxBlocks} are drawn.`);
    this.say("Placing the blocks…");
    this.element.ariaBusy = "true";
    const placed = await this.place(
      graphs.map(({ nodes }) => measure(nodes)),
      turn,
    ).catch(() => undefined);
    if (turn !== this.turn) return;
    if (!placed)
      return this.say("The graph could not be drawn. Check your connection, and try again.");
    this.element.ariaBusy = "false";
    this.figures.replaceChildren(
      ...graphs.map(({ shown, nodes }, n) => {
        const caption = `@${definition?.symbol} ${shown}: ${counted(nodes.length, "block")}`;
        return create(
          "figure",
          {},
          create("figcaption", {}, caption),
          this.draw(nodes, placed[n] as Placed),
        );
      }),
    );
    this.explain(graphs.flatMap(({ nodes }) => nodes));
  }

  private say(message: string): void {
    this.element.ariaBusy = "false";
    this.code.hidden = true;
    this.key.replaceChildren();
    this.figures.replaceChildren(create("p", { className: "note" }, message));
  }

  private explain(nodes: Node[]): void {
    if (nodes.some(({ edges = [], branch }) => edges.length > 1 && !branch)) {
      this.key.append(
        create("span", {}, "A branch with no mark is never given lanes in this pipeline."),
      );
    }
    for (const [branch, meaning] of Object.entries(legend)) {
      if (!nodes.some((node) => node.branch === branch)) continue;
      const name = create("b", { className: branch }, branchNames[branch as keyof typeof legend]);
      this.key.append(create("span", {}, name, ` ${meaning}`));
    }
  }

  private async place(graphs: Unplaced[], turn: number): Promise<Placed[] | undefined> {
    const script = await loadWorkerScript(new URL("layout-worker.js", this.around.site));
    if (turn !== this.turn) return;
    const worker = new Worker(script, { name: "layout" });
    this.worker = worker;
    return new Promise<Placed[]>((resolve, reject) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(event);
      };
      worker.postMessage(graphs);
    }).finally(() => worker.terminate());
  }

  private nodesOf(definition: SymbolDiff, side: "before" | "after"): Node[] {
    const codes: string[][] = [];
    for (const { text } of rowsOf(definition, side)) {
      if (text.startsWith("^")) codes.push([]);
      if (text !== "}") codes.at(-1)?.push(text);
    }
    return (definition[side] ?? []).map((block, n) => {
      const { file, line } = (block.line && this.around.locate(block)) || {};
      const code = codes[n] ?? [];
      const labels = [block.name];
      if (code.length > 2) labels.push(counted(code.length - 1, "instruction"));
      if (block.branch) labels.push(branchNames[block.branch] + (line ? `, line ${line}` : ""));
      return { ...block, file, line, code, labels };
    });
  }

  private draw(nodes: Node[], placed: Placed): SVGElement {
    // The size that dagre gives leaves out edges that have no label, such as a loop's way back.
    const bends = placed.edges.flatMap(({ points }) => points.map(({ x }) => x));
    const left = bends.reduce((least, x) => Math.min(least, x - padding), 0);
    const width = bends.reduce((most, x) => Math.max(most, x + padding), placed.width) - left;
    const drawing = svg("svg", {
      viewBox: `${left} 0 ${width} ${placed.height}`,
      width,
      role: "group",
    });
    drawing.style.minWidth = `${0.75 * width}px`;
    for (const [n, { from, label }] of edgesOf(nodes).entries()) {
      const edge = placed.edges[n];
      if (edge) drawing.append(drawEdge(edge, label, nodes[from]?.branch));
    }
    for (const [n, node] of nodes.entries())
      drawing.append(this.drawNode(node, placed.nodes[n] as Point, nodes));
    return drawing;
  }

  private drawNode(node: Node, center: Point, nodes: Node[]): SVGElement {
    const { width, height } = sizeOf(node.labels);
    const targets = node.edges?.map(({ to }) => nodes[to]?.name).join(" or ");
    const group = svg("g", {
      class: `block ${node.branch ?? ""}`,
      transform: `translate(${center.x} ${center.y - height / 2})`,
      role: "button",
      tabindex: 0,
      "aria-label": node.labels.join(", ") + (targets ? `, goes to ${targets}` : ""),
    });
    group.append(
      svg("rect", { x: -width / 2, width, height, rx: 5 }),
      ...node.labels.map((label, n) =>
        svg("text", { y: padding + (n + 0.75) * lineHeight }, label),
      ),
    );
    const open = () => {
      this.figures.querySelector("[aria-current]")?.removeAttribute("aria-current");
      group.ariaCurrent = "true";
      Object.assign(this.code, { hidden: false, textContent: node.code.join("\n") });
      if (node.line) this.around.pointing.choose(node);
    };
    group.onclick = open;
    group.onkeydown = ({ key }) => void (key === "Enter" && open());
    return group;
  }
}

function sizeOf(labels: string[]) {
  const longest = Math.max(...labels.map(({ length }) => length));
  return {
    width: longest * characterWidth + 3 * padding,
    height: labels.length * lineHeight + 2 * padding,
  };
}

function edgesOf(nodes: Node[]) {
  return nodes.flatMap(({ edges = [] }, from) =>
    edges.map(({ to, label = "" }) => ({ from, to, label })),
  );
}

function measure(nodes: Node[]): Unplaced {
  return {
    nodes: nodes.map(({ labels }) => sizeOf(labels)),
    edges: edgesOf(nodes).map(({ from, to, label }) => ({
      from,
      to,
      width: label.length * characterWidth,
      height: label ? lineHeight : 0,
    })),
  };
}

function drawEdge(
  { points, x, y }: Placed["edges"][number],
  label: string,
  branch = "",
): SVGElement {
  const [first, beforeLast, last] = [points[0], points.at(-2), points.at(-1)] as [
    Point,
    Point,
    Point,
  ];
  // Each bend is rounded between the middles of the lines that meet there.
  const bends = points.slice(1, -1).map((point, n) => {
    const next = points[n + 2] as Point;
    return `Q${point.x} ${point.y} ${(point.x + next.x) / 2} ${(point.y + next.y) / 2}`;
  });
  const angle = (Math.atan2(last.y - beforeLast.y, last.x - beforeLast.x) * 180) / Math.PI;
  const group = svg("g", { class: `edge ${branch}`, "aria-hidden": "true" });
  group.append(
    svg("path", { d: `M${first.x} ${first.y}${bends.join("")}L${last.x} ${last.y}` }),
    svg("polygon", {
      points: "0,0 -6,3 -6,-3",
      transform: `translate(${last.x} ${last.y}) rotate(${angle})`,
    }),
  );
  if (label) group.append(svg("text", { x, y: y + 3 }, label));
  return group;
}
