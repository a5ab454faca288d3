// What the graph shows and in which colours, apart from where the camera is.
import { faint, palette } from '../figure/palette.ts';
import type { Graph, Result } from '../state/engine.ts';
import { type Attribute, byAttribute, byCommunity, type Colouring } from './colouring.ts';
import { isInferred } from './names.ts';

/** More links than this only darken the picture. */
const MOST_LINKS = 50_000;
/** Opposed links are dashed as well as red, unless they are so many that dashes would only blur. */
const MOST_DASHED = 400;

export interface Stroke {
  source: number;
  target: number;
  colour: string;
  /** Its weight, as a multiple of a typical link's. */
  ink: number;
  dashed: boolean;
  /** Its place among the graph's links. */
  link: number;
}

export interface Scene extends Colouring {
  graph: Graph;
  /** The nodes on show, best connected first. */
  nodes: number[];
  /** A node's radius, as a multiple of the frame's. */
  sizeOf(node: number): number;
  /** The links on show, in the order of drawing, from front to back. */
  strokes: Stroke[];
  /** Of the links, and of the opposed links: how many are drawn, and how many the look asks for. */
  tallies: { drawn: number; of: number }[];
}

export interface Look {
  isolated: number | null;
  attribute: Attribute | undefined;
  /** The attribute's one value to pick out. */
  value: string;
  /** Whether to draw every opposed link, and not only those that hold a topic together. */
  opposed: boolean;
  /** Whether to draw the nodes that have no link, but a nearest community. */
  inferred: boolean;
}

/** Whether an opposed link between two nodes is drawn. */
export const isShown = ({ community, pole }: Graph, look: Look, a: number, b: number) =>
  look.opposed || (community[a] === community[b] && pole[a] * pole[b] < 0);

/**
 * The first links from `from` to `to` that are `wanted` and have both ends placed, and the number wanted.
 * With no `wanted` all are, and the rest need not be read.
 */
function pick({ links, x }: Graph, [from, to]: number[], wanted?: (a: number, b: number) => boolean) {
  const [picked, { source, target }] = [[] as number[], links];
  let of = 0;
  for (let link = from; link < to && (wanted || picked.length < MOST_LINKS); link++) {
    if (wanted && !wanted(source[link], target[link])) continue;
    of++;
    if (picked.length < MOST_LINKS && !Number.isNaN(x[source[link]] + x[target[link]])) picked.push(link);
  }
  return { picked, of: wanted ? of : to - from };
}

/** Each link's weight over the mean of theirs, in few enough steps for a figure to draw each step at once. */
export function inkOf(
  { links: { weight } }: Graph,
  links: number[],
  nodes: number,
): (link: number) => number {
  const mean = links.reduce((sum, link) => sum + weight[link], 0) / links.length;
  // Light links fade only as far as the crowding calls for.
  const least = links.length > 3 * nodes ? -4 : -1.5;
  return (link) => 2 ** (Math.round(2 * Math.max(least, Math.min(2, Math.log2(weight[link] / mean)))) / 2);
}

export function buildScene({ graph, summary }: Result, look: Look): Scene {
  const { isolated, attribute, value } = look;
  const { community, nearest, degree, links } = graph;
  const { between, against } = palette.value;
  const inside = (node: number) => isolated === null || nearest[node] === isolated;
  const both =
    isolated === null
      ? undefined
      : (a: number, b: number) => nearest[a] === isolated && nearest[b] === isolated;
  const joining = (a: number, b: number) => isShown(graph, look, a, b) && inside(a);
  const end = look.opposed || summary.group === 'topics' ? links.source.length : summary.edges;
  const kinds = [
    pick(graph, [0, summary.edges], both),
    pick(graph, [summary.edges, end], look.opposed ? both : joining),
  ];
  const counts = kinds.map(({ picked }) => picked.length);
  const drawn = kinds.map(({ picked }, at) =>
    picked.slice(0, MOST_LINKS - Math.min(counts[1 - at], MOST_LINKS / 2)),
  );
  const all = drawn[0].concat(drawn[1]);

  const touched = new Uint8Array(community.length);
  for (const link of all) touched[links.source[link]] = touched[links.target[link]] = 1;
  const nodes = [...community.keys()].filter(
    (node) => touched[node] || ((look.inferred ? nearest : community)[node] > 0 && inside(node)),
  );
  nodes.sort((a, b) => degree[b] - degree[a]);
  const colouring = attribute ? byAttribute(attribute, nodes, value) : byCommunity(graph, isolated);

  const ink = inkOf(graph, all, nodes.length);
  const strokes = all.map((link) => {
    const [source, target] = [links.source[link], links.target[link]];
    const within = !attribute && community[source] > 0 && community[source] === community[target];
    const colour = links.sign[link] < 0 ? against : within ? colouring.colourOf(source) : between;
    return {
      source,
      target,
      colour,
      ink: ink(link),
      dashed: links.sign[link] < 0 && drawn[1].length <= MOST_DASHED,
      link,
    };
  });
  const faints = new Map<string, string>();
  const paler = (colour: string) =>
    faints.get(colour) ?? (faints.set(colour, faint(colour)).get(colour) as string);
  const mostLinked = Math.max(1, degree[nodes[0]]);
  return {
    graph,
    nodes,
    ...colouring,
    colourOf: (node) =>
      isInferred(graph, node) ? paler(colouring.colourOf(node)) : colouring.colourOf(node),
    sizeOf: (node) => 0.68 + 0.8 * Math.sqrt(degree[node] / mostLinked),
    strokes,
    tallies: kinds.map(({ of }, at) => ({ drawn: drawn[at].length, of })),
  };
}
