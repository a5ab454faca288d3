// How the result is being looked at. Nothing here changes a result.
import { batch, computed, signal } from '@preact/signals';
import type { Result } from './engine.ts';
import { result, resultJob } from './run.ts';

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

export const tab = signal<Tab>('graph');
/** The file last corrected on the Data tab. Its first result leaves the user there. */
export const correctedFile = signal<File | null>(null);
export const selectedNode = signal<number | null>(null);
export const selectedLink = signal<number | null>(null);
/** The one community on show, from 1. */
export const isolated = signal<number | null>(null);
/** The attribute that colours the graph, in place of the communities. */
export const colourBy = signal<string | null>(null);
export const showDisagreements = signal(false);
/** The key of the heatmap on show. */
export const heatmap = signal('');
export const heatmapOrder = signal<'activity' | 'community'>('activity');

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
    selectedNode.value = node;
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
export function viewData() {
  return {
    tab: tab.value,
    node: selectedNode.value === null ? null : (result.value?.graph.ids[selectedNode.value] ?? null),
    isolated: isolated.value,
    colour_by: colourBy.value,
    disagreements: showDisagreements.value,
    heatmap: heatmap.value,
    heatmap_order: heatmapOrder.value,
    names: Object.fromEntries(givenNames.value.flatMap((name, at) => (name ? [[at + 1, name]] : []))),
  };
}

/** Puts back what `viewData` gave, once the result is there. Parts that don't fit it are left out. */
export function restoreView(data: Record<string, unknown>): void {
  const graph = result.value?.graph;
  if (!graph) return;
  const text = (value: unknown) => (typeof value === 'string' ? value : '');
  batch(() => {
    tab.value = Object.hasOwn(TABS, text(data.tab)) ? (data.tab as Tab) : 'graph';
    isolate(typeof data.isolated === 'number' && graph.communities[data.isolated - 1] ? data.isolated : null);
    const node = graph.ids.indexOf(text(data.node));
    selectNode(node < 0 ? null : node);
    colourBy.value = text(data.colour_by) || null;
    showDisagreements.value = data.disagreements === true;
    heatmap.value = text(data.heatmap);
    heatmapOrder.value = data.heatmap_order === 'community' ? 'community' : 'activity';
    for (const [community, name] of Object.entries(data.names ?? {})) rename(Number(community), text(name));
  });
}

// Nodes, links and communities are numbered afresh in each result.
let before: { shown: Result; file: File | undefined } | null = null;
result.subscribe((shown) => {
  if (!shown) return;
  const file = resultJob.value?.file;
  if (!before || before.file !== file) {
    pinned.value = new Map();
    restoreView(file === correctedFile.value ? { tab: tab.value } : {});
  } else {
    const sameLayer = before.shown.summary.settings.layer === shown.summary.settings.layer;
    const id = sameLayer && selectedNode.value !== null ? before.shown.graph.ids[selectedNode.value] : null;
    const node = id === null ? -1 : shown.graph.ids.indexOf(id);
    isolate(null);
    selectNode(node < 0 ? null : node);
  }
  before = { shown, file };
});
