// What the graph shows and in which colours, apart from where the camera is.
import type { Key } from '../figure/legend.ts';
import { communityColour, palette } from '../figure/palette.ts';
import type { Graph, Links } from '../state/engine.ts';
import { communityName, givenNames } from '../state/view.ts';
import { whole } from '../ui/format.ts';

/** More links than this only darken the picture. */
const MOST_LINKS = 50_000;

export interface Stroke {
  source: number;
  target: number;
  colour: string;
  /** Its place among the graph's links. A disagreement has none. */
  link: number | null;
}

export interface Scene {
  graph: Graph;
  /** The nodes on show, best connected first. */
  nodes: number[];
  colourOf(node: number): string;
  /** A node's radius, as a multiple of the frame's. */
  sizeOf(node: number): number;
  /** The links on show, in the order of drawing, from front to back. */
  strokes: Stroke[];
  /** How many links and disagreements are drawn, and how many there are. */
  tallies: { drawn: number; of: number }[];
}

export interface Look {
  isolated: number | null;
  attribute: Graph['attributes'][number] | undefined;
  disagreements: Links | undefined;
}

/** The attribute's commonest values among the linked nodes, one for each hue. */
function commonest(graph: Graph, { values, of_node }: NonNullable<Look['attribute']>): number[] {
  const counts = new Uint32Array(values.length);
  of_node.forEach((value, node) => {
    if (value >= 0 && graph.community[node] > 0) counts[value]++;
  });
  const held = [...counts.keys()].filter((value) => counts[value] > 0);
  return held.sort((a, b) => counts[b] - counts[a]).slice(0, palette.value.hues.length);
}

function colouring(graph: Graph, attribute: Look['attribute']): Scene['colourOf'] {
  const { hues, neutral } = palette.value;
  if (attribute) {
    const coloured = commonest(graph, attribute);
    return (node) => hues[coloured.indexOf(attribute.of_node[node])] ?? neutral;
  }
  const colours = Array.from({ length: graph.communities.length + 1 }, (_, community) =>
    communityColour(community),
  );
  return (node) => colours[graph.community[node]];
}

export function buildScene(graph: Graph, { isolated, attribute, disagreements }: Look): Scene {
  const { community, degree } = graph;
  const { between, against } = palette.value;
  const inside = (node: number) => isolated === null || community[node] === isolated;
  const colourOf = colouring(graph, attribute);
  const nodes = [...community.keys()].filter((node) => community[node] > 0 && inside(node));
  nodes.sort((a, b) => degree[b] - degree[a]);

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

  const mostLinked = degree[nodes[0]];
  return {
    graph,
    nodes,
    colourOf,
    sizeOf: (node) => 0.68 + 0.8 * Math.sqrt(degree[node] / mostLinked),
    strokes,
    tallies,
  };
}

export function attributeKeys(graph: Graph, attribute: NonNullable<Look['attribute']>): Key[] {
  const { hues, neutral } = palette.value;
  const coloured = commonest(graph, attribute);
  const keys = coloured.map((value, at) => ({ label: attribute.values[value], colour: hues[at] }));
  const rest = attribute.of_node.some(
    (value, node) => graph.community[node] > 0 && !coloured.includes(value),
  );
  return rest ? [...keys, { label: 'Other or none', colour: neutral }] : keys;
}

/** The legend of a saved figure. It lists the communities that have a hue of their own, or a name. */
export function keysOf(graph: Graph, { isolated, attribute, disagreements }: Look): Key[] {
  const listed = isolated
    ? [isolated]
    : givenNames.value.flatMap((name, at) => (name || at < palette.value.hues.length ? [at + 1] : []));
  const keys = attribute
    ? attributeKeys(graph, attribute)
    : listed.map((community) => ({
        label: `${communityName(community)} (${whole(graph.communities[community - 1].size)})`,
        colour: communityColour(community),
      }));
  return disagreements
    ? [...keys, { label: 'Disagreement', colour: palette.value.against, line: true }]
    : keys;
}
