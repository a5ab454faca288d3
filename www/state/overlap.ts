// Matching named sets of members to the communities of a result.
//
// A set is kept as its size and a sample: the members whose ids have the lowest hashes (a bottom-k sketch).
// So it fits in a link however large it is, and any result's ids can be looked up in it.
import type { Result } from './engine.ts';
import { fnv1a } from './stamps.ts';

export interface Name {
  name: string;
  layer: string;
  /** A stamp of the communities among which it was given. Sets with the same stamp are disjoint. */
  partition: string;
  size: number;
  /** The sample's hashes, end to end. */
  sample: string;
}

/** The names of one community, and Jaccard's index between it and their members. */
export interface Placed {
  names: Name[];
  jaccard: number;
}

/** With 64, a share of the members has a standard error of at most 1/16. */
const SAMPLE = 64;
const DIGITS = 5;

const encoder = new TextEncoder();
const hashes = new WeakMap<string[], string[]>();

function hashesOf(ids: string[]): string[] {
  const hash = (id: string) => (fnv1a(encoder.encode(id)) % 36 ** DIGITS).toString(36).padStart(DIGITS, '0');
  // Reversed, since the leading digits differ little between ids that differ only at the end.
  if (!hashes.has(ids))
    hashes.set(
      ids,
      ids.map((id) => [...hash(id)].reverse().join('')),
    );
  return hashes.get(ids) as string[];
}

export function nameOf(name: string, { graph, summary }: Result, community: number, partition: string): Name {
  const members = hashesOf(graph.ids).filter((_, node) => graph.community[node] === community);
  const sample = members.sort().slice(0, SAMPLE).join('');
  return { name, layer: summary.settings.layer, partition, size: members.length, sample };
}

/** A set against the community that holds most of it. */
interface Match {
  name: Name;
  community: number;
  /** The members that are in that community. */
  shared: number;
  /** Their share of the members that are in any. */
  share: number;
}

function match(name: Name, communityOf: Map<string, number>): Match {
  const sample = name.sample.match(new RegExp(`.{${DIGITS}}`, 'g')) ?? [];
  const linked = sample.flatMap((hash) => communityOf.get(hash) || []).sort((a, b) => a - b);
  const count = (community: number) => linked.lastIndexOf(community) - linked.indexOf(community) + 1;
  const community = linked.reduce((best, one) => (count(one) > count(best) ? one : best), linked[0] ?? 0);
  const shared = (name.size * count(community)) / sample.length;
  return { name, community, shared, share: count(community) / linked.length };
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/**
 * Which of some disjoint sets name a community that has `size` of the `linked` nodes. Those that went there nearly
 * whole do, if together they are most of it: a merge. Failing that, one that it split from does: it holds a
 * quarter of that set, and at most a third of the outsiders that a random group of its size would.
 */
function claim(matches: Match[], size: number, linked: number): Placed {
  const whole = matches.filter(({ share }) => share >= 2 / 3);
  const merged = sum(whole.map(({ shared }) => shared)) > size / 2;
  const split = ({ shared, share }: Match) =>
    share >= 1 / 4 && 1 - shared / size <= Math.max(0, 1 - shared / share / linked) / 3;
  const chosen = merged ? whole : matches.filter(split);
  const shared = sum(chosen.map(({ shared }) => shared));
  return {
    names: chosen.sort((a, b) => b.shared - a.shared).map(({ name }) => name),
    jaccard: shared / (size + sum(chosen.map(({ name }) => name.size)) - shared),
  };
}

/** The names of each community, from the partition whose sets fit it best: the latest, among equals. */
export function place(names: Name[], { graph, summary }: Result): Placed[] {
  const own = names.filter(({ layer }) => layer === summary.settings.layer);
  const communityOf = new Map(
    own.length > 0 ? hashesOf(graph.ids).map((hash, node) => [hash, graph.community[node]]) : [],
  );
  const matches = own.map((name) => match(name, communityOf));
  const linked = sum(graph.communities.map(({ size }) => size));
  return graph.communities.map(({ size }, at) => {
    const here = matches.filter(({ community }) => community === at + 1);
    const among = (partition: string) => here.filter(({ name }) => name.partition === partition);
    return here
      .map(({ name }) => claim(among(name.partition), size, linked))
      .reduce((best, one) => (one.jaccard >= best.jaccard ? one : best), { names: [], jaccard: 0 });
  });
}
