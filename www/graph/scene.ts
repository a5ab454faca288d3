// What the graph shows and in which colours, apart from where the camera is.
import { palette } from '../figure/palette.ts';
import type { Graph, Links } from '../state/engine.ts';
import { type Attribute, byAttribute, byCommunity, type Colouring } from './colouring.ts';

/** More links than this only darken the picture. */
const MOST_LINKS = 50_000;

export interface Stroke {
  source: number;
  target: number;
  colour: string;
  /** Its place among the graph's links. A disagreement has none. */
  link: number | null;
}

export interface Scene extends Colouring {
  graph: Graph;
  /** The nodes on show, best connected first. */
  nodes: number[];
  /** A node's radius, as a multiple of the frame's. */
  sizeOf(node: number): number;
  /** The links on show, in the order of drawing, from front to back. */
  strokes: Stroke[];
  /** How many links and disagreements are drawn, and how many there are. */
  tallies: { drawn: number; of: number }[];
}

export interface Look {
  isolated: number | null;
  attribute: Attribute | undefined;
  /** The attribute's one value to pick out. */
  value: string;
  disagreements: Links | undefined;
}

export function buildScene(graph: Graph, { isolated, attribute, value, disagreements }: Look): Scene {
  const { community, degree } = graph;
  const { between, against } = palette.value;
  const inside = (node: number) => isolated === null || community[node] === isolated;
  const nodes = [...community.keys()].filter((node) => community[node] > 0 && inside(node));
  nodes.sort((a, b) => degree[b] - degree[a]);
  const colouring = attribute ? byAttribute(attribute, nodes, value) : byCommunity(graph, isolated);
  const { colourOf } = colouring;

  const strokes: Stroke[] = [];
  const layers = disagreements ? [graph.links, disagreements] : [graph.links];
  const tallies = layers.map((links) => {
    const tally = { drawn: 0, of: 0 };
    for (let link = 0; link < links.source.length; link++) {
      const source = links.source[link];
      const target = links.target[link];
      if (!inside(source) || !inside(target)) continue;
      tally.of++;
      if (tally.drawn >= MOST_LINKS / layers.length || !community[source] || !community[target]) continue;
      tally.drawn++;
      const shared = !attribute && community[source] === community[target] ? colourOf(source) : between;
      strokes.push(
        links === graph.links
          ? { source, target, colour: shared, link }
          : { source, target, colour: against, link: null },
      );
    }
    return tally;
  });

  const mostLinked = Math.max(1, degree[nodes[0]]);
  return {
    graph,
    nodes,
    ...colouring,
    sizeOf: (node) => 0.68 + 0.8 * Math.sqrt(degree[node] / mostLinked),
    strokes,
    tallies,
  };
}
