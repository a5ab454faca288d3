// The nodes' colours, by community, by group or by a number, each with its legend.
import type { ColourScale, Key } from '../figure/legend.ts';
import { communityColour, palette, ramp, scaleColour, shadeOf, signedColour } from '../figure/palette.ts';
import type { Graph } from '../state/engine.ts';
import { givenNames } from '../state/view.ts';
import { whole } from '../ui/format.ts';
import { communityLabel } from './names.ts';

export type Attribute = Graph['attributes'][number];

export interface Colouring {
  colourOf(node: number): string;
  keys: Key[];
  bar?: ColourScale;
  /** What the legend must add to be true. */
  note?: string;
}

/** A node's values, as positions in the attribute's. */
export const valuesOf = ({ starts, held }: Attribute, node: number) =>
  held.subarray(starts[node], starts[node + 1]);

const communityKey = (graph: Graph, community: number): Key => ({
  label: `${communityLabel(community)} (${whole(graph.communities[community - 1].size)})`,
  colour: communityColour(community),
});

/** The communities that have a hue of their own, or a name from the user. */
export const communityKeys = (graph: Graph) =>
  graph.communities.flatMap((_, at) =>
    givenNames.value[at] || at < palette.value.hues.length ? [communityKey(graph, at + 1)] : [],
  );

export function byCommunity(graph: Graph, isolated: number | null): Colouring {
  const colours = Array.from({ length: graph.communities.length + 1 }, (_, own) => communityColour(own));
  const repeats = !isolated && graph.communities.length > palette.value.hues.length;
  return {
    colourOf: (node) => colours[graph.nearest[node]],
    keys: isolated ? [communityKey(graph, isolated)] : communityKeys(graph),
    note: repeats ? 'Colours repeat among the smaller communities.' : undefined,
  };
}

/** A ramp over the values of `nodes`. If those lie on both sides of zero, so does the ramp. */
function byNumber(attribute: Attribute, nodes: number[]): Colouring {
  const { neutral } = palette.value;
  const numberOf = (node: number): number | undefined => attribute.numbers[valuesOf(attribute, node)[0]];
  const known = Float64Array.from(nodes.flatMap((node) => numberOf(node) ?? [])).sort();
  // A few extreme values would leave all the others one colour.
  const trim = Math.floor(known.length / 200);
  const [least, most] = [known[trim] ?? 0, known[known.length - 1 - trim] ?? 1];
  const signed = least < 0 && most > 0;
  const [low, high] = signed ? [-Math.max(-least, most), Math.max(-least, most)] : [least, most];
  const colours = ramp(signed ? signedColour : scaleColour);
  return {
    colourOf(node) {
      const number = numberOf(node);
      return number === undefined ? neutral : colours[shadeOf((number - low) / (high - low || 1))];
    },
    keys: known.length < nodes.length ? [{ label: 'No value', colour: neutral }] : [],
    bar: { label: attribute.name, colours, low, high },
    note: known[0] < low || known[known.length - 1] > high ? 'Values past the bar take its ends.' : undefined,
  };
}

/** A hue for each of the commonest values among `nodes` or, if one is `chosen`, for that alone. */
function byGroup(attribute: Attribute, nodes: number[], chosen: number): Colouring {
  const { hues, neutral } = palette.value;
  const counts = new Uint32Array(attribute.values.length);
  for (const node of nodes) for (const value of valuesOf(attribute, node)) counts[value]++;
  const held = [...counts.keys()].filter((value) => counts[value] > 0).sort((a, b) => counts[b] - counts[a]);
  const coloured = chosen >= 0 ? [chosen] : held.slice(0, hues.length);
  const hueOf = (node: number) =>
    valuesOf(attribute, node).reduce((rarest, value) => Math.max(rarest, coloured.indexOf(value)), -1);
  const keys = coloured.map((value, at) => ({ label: attribute.values[value], colour: hues[at] }));
  const several = chosen < 0 && nodes.some((node) => valuesOf(attribute, node).length > 1);
  return {
    colourOf: (node) => hues[hueOf(node)] ?? neutral,
    keys: nodes.some((node) => hueOf(node) < 0)
      ? [...keys, { label: 'Other or none', colour: neutral }]
      : keys,
    note: several ? 'A dot with several of these shows the rarest.' : undefined,
  };
}

/** `value` is the one to pick out, if the attribute has it. */
export const byAttribute = (attribute: Attribute, nodes: number[], value: string) =>
  attribute.numbers.length > 0
    ? byNumber(attribute, nodes)
    : byGroup(attribute, nodes, attribute.values.indexOf(value));
