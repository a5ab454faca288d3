// How the result is being looked at. Nothing here changes a result.
import { batch, computed, signal } from '@preact/signals';
import { isFlag, isIndex, isText, listOf, oneOf, orNull } from './checks.ts';
import type { Result } from './engine.ts';
import { kept, sharedView, view } from './kept.ts';
import { result, resultJob } from './run.ts';
import { sameCommunities, sameLayer } from './stamps.ts';

export const TABS = {
  graph: 'Graph',
  heatmaps: 'Heatmaps',
  tables: 'Tables',
  check: 'Model check',
  predictions: 'Predictions',
  data: 'Data',
  export: 'Export',
};
export type Tab = keyof typeof TABS;

export const tab = kept('tab', 'graph', oneOf(...(Object.keys(TABS) as Tab[])));
/** The file last corrected on the Data tab. Its first result leaves the user there. */
export const correctedFile = signal<File | null>(null);

const byId = { within: sameLayer, identifies: 'node' } as const;
const nodeId = kept('node', null, orNull(isText), byId);
const linkIds = kept('link', null, orNull(listOf(isText)), byId);

function nodeOf(id: string | null): number | null {
  const node = id === null ? -1 : (result.value?.graph.ids.indexOf(id) ?? -1);
  return node < 0 ? null : node;
}

/** A position in the layer. It is kept by its id, so it outlasts a change of settings. */
export const selectedNode = computed(() => nodeOf(nodeId.value));

const linkPosition = computed(() => {
  const [a, b] = linkIds.value?.map(nodeOf) ?? [];
  if (!result.value || a == null || b == null) return null;
  const { source, target } = result.value.graph.links;
  const link = source.findIndex(
    (from, at) => (from === a && target[at] === b) || (from === b && target[at] === a),
  );
  return link < 0 ? null : link;
});

/** A position in `graph.links`. It is kept by its two ids. */
export const selectedLink = {
  get value() {
    return linkPosition.value;
  },
  set value(link: number | null) {
    const graph = result.peek()?.graph;
    linkIds.value =
      graph && link !== null
        ? [graph.ids[graph.links.source[link]], graph.ids[graph.links.target[link]]]
        : null;
  },
};

const isCommunity = (value: unknown): value is number =>
  isIndex(value) && !!result.value?.graph.communities[value - 1];
/** The one community on show, from 1. */
export const isolated = kept('isolated', null, orNull(isCommunity), { within: sameCommunities });
/** The attribute that colours the graph, in place of the communities. */
export const colourBy = kept('colour_by', null, orNull(isText));
export const showDisagreements = kept('disagreements', false, isFlag);
/** The key of the heatmap on show. */
export const heatmap = kept('heatmap', '', isText);
export const heatmapOrder = kept('heatmap_order', 'activity', oneOf('activity', 'community'));

/** The names that the user gave, each pinned to a leading member so that it outlasts renumbering. */
const pinned = signal(new Map<string, string>());
const pin = ({ summary, graph }: Result, node: number) => `${summary.settings.layer} ${graph.ids[node]}`;

/** The user's name for each community, or ''. Index 0 is community 1. */
export const givenNames = computed(() => {
  const shown = result.value;
  const names = shown?.graph.communities.map((): string[] => []) ?? [];
  if (shown && pinned.value.size > 0) {
    shown.graph.community.forEach((community, node) => {
      const name = pinned.value.get(pin(shown, node));
      if (community > 0 && name) names[community - 1].push(name);
    });
  }
  return names.map((merged) => merged.join(' + '));
});

export const communityName = (community: number) =>
  givenNames.value[community - 1] || `Community ${community}`;

export function rename(community: number, name: string): void {
  const shown = result.value;
  if (!shown?.graph.communities[community - 1]) return;
  const names = new Map(pinned.value);
  shown.graph.community.forEach((own, node) => {
    if (own === community) names.delete(pin(shown, node));
  });
  if (name.trim()) names.set(pin(shown, shown.graph.communities[community - 1].leaders[0]), name.trim());
  pinned.value = names;
}

export function selectNode(node: number | null): void {
  batch(() => {
    nodeId.value = node === null ? null : (result.value?.graph.ids[node] ?? null);
    selectedLink.value = null;
    if (node !== null && result.value?.graph.community[node] !== isolated.value) isolated.value = null;
  });
}

export function isolate(community: number | null): void {
  batch(() => {
    selectNode(null);
    isolated.value = community;
  });
}

/** The view as plain data. It names no node but those of the layer on show. */
export const viewData = () => ({
  ...sharedView(['user']),
  names: Object.fromEntries(givenNames.value.flatMap((name, at) => (name ? [[at + 1, name]] : []))),
});

/** Puts back what `viewData` gave, once the result is there. */
export function restoreView({ names, ...pieces }: Record<string, unknown>): void {
  batch(() => {
    view.value = pieces;
    for (const [community, name] of Object.entries(names ?? {})) {
      if (isText(name)) rename(Number(community), name);
    }
  });
}

let fileShown: File | undefined;
resultJob.subscribe((task) => {
  if (!task || task.file === fileShown) return;
  fileShown = task.file;
  pinned.value = new Map();
  view.value = task.file === correctedFile.value ? { tab: tab.value } : {};
});
