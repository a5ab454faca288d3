// How the result is being looked at. Nothing here changes a result.
import { batch, computed, signal } from '@preact/signals';
import { isFlag, isIndex, isText, listOf, oneOf, orNull } from './checks.ts';
import { type Identified, kept, sharedView, type View } from './kept.ts';
import { result } from './run.ts';
import { sameCommunities, sameLayer } from './stamps.ts';

export { givenNames, rename } from './names.ts';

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

const isTab = oneOf(...(Object.keys(TABS) as Tab[]));
const openTab = kept('tab', 'graph', isTab);
const tabBeforeExport = kept('tab_before_export', 'graph', isTab);

export const tab = {
  get value() {
    return openTab.value;
  },
  set value(next: Tab) {
    batch(() => {
      if (next !== openTab.value) tabBeforeExport.value = next === 'export' ? openTab.value : 'graph';
      openTab.value = next;
    });
  },
};

/** The tab on which a link or a saved page opens. Whoever shares from the Export tab means the one before. */
export const tabToShare = computed(() => (tab.value === 'export' ? tabBeforeExport.value : tab.value));

export const viewToShare = (omit?: Identified[]): View => ({
  ...sharedView(omit),
  tab: tabToShare.value,
  tab_before_export: undefined,
});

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

export function selectNode(node: number | null): void {
  batch(() => {
    nodeId.value = node === null ? null : (result.value?.graph.ids[node] ?? null);
    selectedLink.value = null;
    if (node !== null && result.value?.graph.nearest[node] !== isolated.value) isolated.value = null;
  });
}

export function isolate(community: number | null): void {
  batch(() => {
    selectNode(null);
    isolated.value = community;
  });
}
