import { batch, signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { exported } from '../export/exported.ts';
import { communityColour } from '../figure/palette.ts';
import { engine, type Graph, type LinkQuery, type NodeQuery, type Result } from '../state/engine.ts';
import { type Query, useQuery } from '../state/query.ts';
import { communityName, isolate, selectedLink, selectNode, tab } from '../state/view.ts';
import { NumberField, Radios, Refusal, Swatch } from '../ui/controls.tsx';
import { SaveButton } from '../ui/files.tsx';
import { capital, figure, fromLog, noun, plural, whole } from '../ui/format.ts';
import { type Column, LongTable, type Sort } from './LongTable.tsx';

type LinkKey = LinkQuery['by'];
type NodeKey = NodeQuery['by'];

const listing = signal<'links' | 'nodes'>('links');

/** A button that selects something and shows it in the graph. */
function ToGraph({ select, children }: { select(): void; children: ComponentChildren }) {
  const go = () =>
    batch(() => {
      isolate(null);
      select();
      tab.value = 'graph';
    });
  return (
    <button type="button" class="plain" onClick={go}>
      {children}
    </button>
  );
}

const name = (graph: Graph, node: number) => (
  <ToGraph select={() => selectNode(node)}>
    <Swatch colour={communityColour(graph.community[node])} /> {graph.labels[node]}
  </ToGraph>
);

function linkColumns(graph: Graph): Column<LinkKey>[] {
  const { source, target, observed, expected, log10_p, log10_q } = graph.links;
  const numbers = { numeric: true, falling: true };
  const ratio = (link: number) => (
    <ToGraph
      select={() => {
        selectedLink.value = link;
      }}
    >
      {figure(observed[link] / expected[link])}×
    </ToGraph>
  );
  return [
    { name: 'Between', by: 'source', cell: (link) => name(graph, source[link]) },
    { name: 'And', by: 'target', cell: (link) => name(graph, target[link]) },
    { name: 'Observed', by: 'observed', ...numbers, cell: (link) => whole(observed[link]) },
    { name: 'Expected', by: 'expected', ...numbers, cell: (link) => figure(expected[link]) },
    { name: 'Ratio', by: 'ratio', ...numbers, cell: ratio },
    { name: 'p', by: 'p', numeric: true, cell: (link) => fromLog(log10_p[link]) },
    { name: 'q', by: 'p', numeric: true, cell: (link) => fromLog(log10_q[link]) },
  ];
}

const nodeColumns = (graph: Graph): Column<NodeKey>[] => [
  { name: 'Name', by: 'label', cell: (node) => name(graph, node) },
  {
    name: 'Community',
    by: 'community',
    cell: (node) => (graph.community[node] ? communityName(graph.community[node]) : 'None'),
  },
  { name: 'Links', by: 'degree', numeric: true, falling: true, cell: (node) => whole(graph.degree[node]) },
  {
    name: 'Ratings',
    by: 'ratings',
    numeric: true,
    falling: true,
    cell: (node) => whole(graph.ratings[node]),
  },
];

function Tally(props: { query: Query<Uint32Array>; of: number; one: string; save(): Promise<File> }) {
  const count = props.query.latest?.length ?? props.of;
  return (
    <div class="row spread foot">
      <span role="status">
        {count < props.of && `${whole(count)} of `}
        {plural(props.of, props.one)}
      </span>
      <Refusal query={props.query} />
      <SaveButton class="plain" make={props.save}>
        Save all as CSV
      </SaveButton>
    </div>
  );
}

const NONE = new Uint32Array();

export function TablesView({ shown: { graph, summary } }: { shown: Result }) {
  const { layer } = summary.settings;
  const ofLinks = listing.value === 'links';
  const [text, setText] = useState('');
  const [max_q, setMaxQ] = useState<number | null>(null);
  const [min_ratio, setMinRatio] = useState<number | null>(null);
  const [linkSort, sortLinks] = useState<Sort<LinkKey>>({ name: 'p', by: 'p', descending: false });
  const [nodeSort, sortNodes] = useState<Sort<NodeKey>>({ name: 'Links', by: 'degree', descending: true });
  const links = useQuery(
    () =>
      ofLinks
        ? engine.linkOrder({ by: linkSort.by, descending: linkSort.descending, max_q, min_ratio, text })
        : null,
    [ofLinks, linkSort, max_q, min_ratio, text],
  );
  const nodes = useQuery(
    () => (ofLinks ? null : engine.nodeOrder({ by: nodeSort.by, descending: nodeSort.descending, text })),
    [ofLinks, nodeSort, text],
  );
  return (
    <>
      <div class="toolbar">
        <Radios
          quiet
          label="Table"
          value={listing.value}
          options={[
            ['links', 'Links'],
            ['nodes', capital(layer)],
          ]}
          onChange={(chosen) => {
            listing.value = chosen;
          }}
        />
        <label class="field">
          Name contains
          <input type="search" value={text} onInput={(event) => setText(event.currentTarget.value)} />
        </label>
        {ofLinks && (
          <NumberField
            label="q at most"
            value={max_q}
            min={0}
            max={1}
            placeholder={String(summary.settings.alpha)}
            onChange={setMaxQ}
          />
        )}
        {ofLinks && (
          <NumberField
            label="Ratio at least"
            value={min_ratio}
            min={0}
            placeholder="1"
            onChange={setMinRatio}
          />
        )}
      </div>
      {ofLinks ? (
        <>
          <LongTable
            key="links"
            label="Links"
            columns={linkColumns(graph)}
            rows={links.latest ?? NONE}
            sort={linkSort}
            onSort={sortLinks}
          />
          <Tally query={links} of={summary.edges} one="link" save={() => exported('edges')} />
        </>
      ) : (
        <>
          <LongTable
            key="nodes"
            label={capital(layer)}
            columns={nodeColumns(graph)}
            rows={nodes.latest ?? NONE}
            sort={nodeSort}
            onSort={sortNodes}
          />
          <Tally query={nodes} of={graph.ids.length} one={noun(layer)} save={() => exported('nodes')} />
        </>
      )}
    </>
  );
}
