// The worker that places a graph's nodes and edges, which can take seconds for a large function.

import { Graph, layout } from "@dagrejs/dagre";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Unplaced {
  nodes: Size[];
  edges: (Size & { from: number; to: number })[];
}

/** A node's point, and an edge's, is the center of its box or its label. */
export interface Placed extends Size {
  nodes: Point[];
  edges: (Point & { points: Point[] })[];
}

function place({ nodes, edges }: Unplaced): Placed {
  const graph = new Graph().setGraph({
    nodesep: 16,
    edgesep: 12,
    ranksep: 24,
    marginx: 12,
    marginy: 12,
  });
  for (const [n, node] of nodes.entries()) graph.setNode(String(n), node);
  for (const edge of edges)
    graph.setEdge(String(edge.from), String(edge.to), Object.assign(edge, { labelpos: "c" }));
  layout(graph); // which writes its results into each label
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, nodes, edges } as unknown as Placed;
}

self.onmessage = (event: MessageEvent<Unplaced[]>) => self.postMessage(event.data.map(place));
