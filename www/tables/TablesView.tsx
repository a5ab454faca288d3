import { exported } from '../export/exported.ts';
import { isCorrelated, opposedNoun, strengthOf } from '../graph/links.ts';
import { NodeButton } from '../graph/NodeButton.tsx';
import { standingOf } from '../graph/names.ts';
import { showInGraph } from '../graph/view.ts';
import { isFlag, isNumber, isText, oneOf, orNull, shape } from '../state/checks.ts';
import { engine, type Graph, type LinkQuery, type NodeQuery, type Result } from '../state/engine.ts';
import { kept } from '../state/kept.ts';
import { type Query, useQuery } from '../state/query.ts';
import { sameLayer } from '../state/stamps.ts';
import { selectedLink, selectNode } from '../state/view.ts';
import { NumberField, Radios, Refusal, setter } from '../ui/controls.tsx';
import { SaveButton } from '../ui/files.tsx';
import { capital, figure, fromLog, noun, plural, signed, whole } from '../ui/format.ts';
import { type Column, LongTable, type Sort } from './LongTable.tsx';

type LinkKey = LinkQuery['by'];
type NodeKey = NodeQuery['by'];

const isSort = shape({ name: isText, descending: isFlag });
const listing = kept('table', 'links', oneOf('links', 'opposed', 'nodes'));
const filter = kept('table_text', '', isText, { within: sameLayer, identifies: 'node' });
const mostQ = kept('table_q', null, orNull(isNumber));
const leastRatio = kept('table_ratio', null, orNull(isNumber));
const linkSort = kept('link_sort', { name: 'p', descending: false }, isSort);
const nodeSort = kept('node_sort', { name: 'Links', descending: true }, isSort);

const name = (graph: Graph, node: number) => (
  <NodeButton graph={graph} node={node} onClick={() => showInGraph(() => selectNode(node))} />
);

function linkColumns(shown: Result): Column<LinkKey>[] {
  const { graph, summary } = shown;
  const { source, target, observed, expected, shared, z, log10_p, log10_q } = graph.links;
  const minor = (name: string, by: LinkKey, cell: (link: number) => string): Column<LinkKey> => ({
    name,
    by,
    numeric: true,
    minor: true,
    falling: by !== 'p',
    cell,
  });
  const evidence = (link: number) => (
    <button type="button" class="plain" onClick={() => showInGraph(() => setter(selectedLink)(link))}>
      {strengthOf(shown, link)}
    </button>
  );
  const strength = { numeric: true, falling: true, cell: evidence };
  const sizes: Column<LinkKey>[] = isCorrelated(summary)
    ? [
        minor('Shared', 'shared', (link) => whole(shared[link])),
        minor('z', 'z', (link) => figure(z[link])),
        { name: 'Correlation', by: 'observed', ...strength },
      ]
    : [
        minor('Observed', 'observed', (link) => whole(observed[link])),
        minor('Expected', 'expected', (link) => figure(expected[link])),
        { name: 'Ratio', by: 'ratio', ...strength },
      ];
  return [
    { name: 'Between', by: 'source', cell: (link) => name(graph, source[link]) },
    { name: 'And', by: 'target', cell: (link) => name(graph, target[link]) },
    ...sizes,
    minor('p', 'p', (link) => fromLog(log10_p[link])),
    minor('q', 'p', (link) => fromLog(log10_q[link])),
  ];
}

const nodeColumns = (graph: Graph): Column<NodeKey>[] => [
  { name: 'Name', by: 'label', cell: (node) => name(graph, node) },
  {
    name: 'Community',
    by: 'community',
    cell: (node) => standingOf(graph, node),
  },
  {
    name: 'Fit',
    by: 'fit',
    numeric: true,
    falling: true,
    minor: true,
    cell: (node) => (Number.isNaN(graph.fit[node]) ? '' : signed(graph.fit[node], 2)),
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
  by: (columns.find((column) => column.name === name) ?? columns[columns.length - 1]).by,
  descending,
});

const NONE = new Uint32Array();

export function TablesView({ shown }: { shown: Result }) {
  const { graph, summary } = shown;
  const { layer } = summary.settings;
  const listed = listing.value === 'opposed' && !summary.opposed ? 'links' : listing.value;
  const [ofLinks, opposed] = [listed !== 'nodes', listed === 'opposed'];
  const byRatio = listed === 'links' && !isCorrelated(summary);
  const [text, max_q, min_ratio] = [filter.value, mostQ.value, byRatio ? leastRatio.value : null];
  const columns = { links: linkColumns(shown), nodes: nodeColumns(graph) };
  const links = useQuery(
    () =>
      ofLinks
        ? engine.linkOrder({ ...orderOf(columns.links, linkSort.value), opposed, max_q, min_ratio, text })
        : null,
    [listed, linkSort.value, max_q, min_ratio, text],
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
          value={listed}
          options={[
            ['links', 'Links'],
            ...(summary.opposed ? [['opposed', `${capital(opposedNoun(summary))}s`] as const] : []),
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
        {byRatio && (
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
          <Tally
            query={links}
            of={opposed ? (summary.opposed ?? 0) : summary.edges}
            one={opposed ? opposedNoun(summary) : 'link'}
            save={() => exported(opposed ? 'opposed' : 'edges')}
          />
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
