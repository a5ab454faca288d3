import type { ComponentChildren } from 'preact';
import { exported } from '../export/exported.ts';
import { communityColour } from '../figure/palette.ts';
import { showInGraph } from '../graph/view.ts';
import { isFlag, isNumber, isText, oneOf, orNull, shape } from '../state/checks.ts';
import { engine, type Graph, type LinkQuery, type NodeQuery, type Result } from '../state/engine.ts';
import { kept } from '../state/kept.ts';
import { type Query, useQuery } from '../state/query.ts';
import { sameLayer } from '../state/stamps.ts';
import { communityName, selectedLink, selectNode } from '../state/view.ts';
import { NumberField, Radios, Refusal, Swatch, setter } from '../ui/controls.tsx';
import { SaveButton } from '../ui/files.tsx';
import { capital, figure, fromLog, noun, plural, whole } from '../ui/format.ts';
import { type Column, LongTable, type Sort } from './LongTable.tsx';

type LinkKey = LinkQuery['by'];
type NodeKey = NodeQuery['by'];

const isSort = shape({ name: isText, descending: isFlag });
const listing = kept('table', 'links', oneOf('links', 'nodes'));
const filter = kept('table_text', '', isText, { within: sameLayer, identifies: 'node' });
const mostQ = kept('table_q', null, orNull(isNumber));
const leastRatio = kept('table_ratio', null, orNull(isNumber));
const linkSort = kept('link_sort', { name: 'p', descending: false }, isSort);
const nodeSort = kept('node_sort', { name: 'Links', descending: true }, isSort);

/** A button that selects something and shows it in the graph. */
const ToGraph = ({ select, children }: { select(): void; children: ComponentChildren }) => (
  <button type="button" class="plain" onClick={() => showInGraph(select)}>
    {children}
  </button>
);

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
    { name: 'Observed', by: 'observed', ...numbers, minor: true, cell: (link) => whole(observed[link]) },
    { name: 'Expected', by: 'expected', ...numbers, minor: true, cell: (link) => figure(expected[link]) },
    { name: 'Ratio', by: 'ratio', ...numbers, cell: ratio },
    { name: 'p', by: 'p', numeric: true, minor: true, cell: (link) => fromLog(log10_p[link]) },
    { name: 'q', by: 'p', numeric: true, minor: true, cell: (link) => fromLog(log10_q[link]) },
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
    minor: true,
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

const orderOf = <Key,>(columns: Column<Key>[], { name, descending }: Sort) => ({
  by: (columns.find((column) => column.name === name) ?? columns[0]).by,
  descending,
});

const NONE = new Uint32Array();

export function TablesView({ shown: { graph, summary } }: { shown: Result }) {
  const { layer } = summary.settings;
  const ofLinks = listing.value === 'links';
  const [text, max_q, min_ratio] = [filter.value, mostQ.value, leastRatio.value];
  const columns = { links: linkColumns(graph), nodes: nodeColumns(graph) };
  const links = useQuery(
    () =>
      ofLinks
        ? engine.linkOrder({ ...orderOf(columns.links, linkSort.value), max_q, min_ratio, text })
        : null,
    [ofLinks, linkSort.value, max_q, min_ratio, text],
  );
  const nodes = useQuery(
    () => (ofLinks ? null : engine.nodeOrder({ ...orderOf(columns.nodes, nodeSort.value), text })),
    [ofLinks, nodeSort.value, text],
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
          onChange={setter(listing)}
        />
        <label class="field">
          Name contains
          <input type="search" value={text} onInput={(event) => setter(filter)(event.currentTarget.value)} />
        </label>
        {ofLinks && (
          <NumberField
            label="q at most"
            value={max_q}
            min={0}
            max={1}
            placeholder={String(summary.settings.alpha)}
            onChange={setter(mostQ)}
          />
        )}
        {ofLinks && (
          <NumberField
            label="Ratio at least"
            value={min_ratio}
            min={0}
            placeholder="1"
            onChange={setter(leastRatio)}
          />
        )}
      </div>
      {ofLinks ? (
        <>
          <LongTable
            key="links"
            label="Links"
            columns={columns.links}
            rows={links.latest ?? NONE}
            sort={linkSort.value}
            onSort={setter(linkSort)}
          />
          <Tally query={links} of={summary.edges} one="link" save={() => exported('edges')} />
        </>
      ) : (
        <>
          <LongTable
            key="nodes"
            label={capital(layer)}
            columns={columns.nodes}
            rows={nodes.latest ?? NONE}
            sort={nodeSort.value}
            onSort={setter(nodeSort)}
          />
          <Tally query={nodes} of={graph.ids.length} one={noun(layer)} save={() => exported('nodes')} />
        </>
      )}
    </>
  );
}
