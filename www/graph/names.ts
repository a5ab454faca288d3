// What communities are called.
import type { Graph } from '../state/engine.ts';
import { result } from '../state/run.ts';
import { givenNames } from '../state/view.ts';

/** The user's name for a community or, without one, what defines it. */
export const communityTitle = (community: number) =>
  givenNames.value[community - 1] || (result.value?.graph.communities[community - 1]?.title ?? '');

/** A community's number and title, as lists and legends give them. */
export function communityLabel(community: number): string {
  const title = communityTitle(community);
  return title ? `${community} · ${title}` : `Community ${community}`;
}

/** A community's own title, unless that only repeats names which the graph shows anyway. */
export function shortTitle({ communities, labels }: Graph, community: number): string {
  const { title, leaders } = communities[community - 1];
  return title.startsWith(`Around ${labels[leaders[0]]}`) ? '' : title;
}

/** Whether a member runs against the rest of its topic. */
export const isReversed = ({ community, pole }: Graph, node: number) => community[node] > 0 && pole[node] < 0;

/** Whether a node has no link, but lies nearest to some community. */
export const isInferred = ({ community, nearest }: Graph, node: number) =>
  community[node] === 0 && nearest[node] > 0;

/** A node's community, and how it belongs there. */
export function standingOf(graph: Graph, node: number): string {
  if (graph.nearest[node] === 0) return 'No community';
  const label = communityLabel(graph.nearest[node]);
  return `${isInferred(graph, node) ? 'Inferred: ' : ''}${label}${graph.pole[node] < 0 ? ' (reversed)' : ''}`;
}

/** A node's name in a figure, with a mark if it is reversed. */
export const poled = (graph: Graph, node: number) =>
  `${isReversed(graph, node) ? '(−) ' : ''}${graph.labels[node]}`;
