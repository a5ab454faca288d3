// Another program's reader is the judge of our graph files.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { python } from '../../scripts/test-tools.js';
import { planted, quote } from '../browser/data.js';
import { biscm } from './command.js';
import { scratch } from './scratch.js';

const AWKWARD = [
  '<b>&amp;</b>',
  '"double" \'single\'',
  ']]><!--',
  '=1+1',
  'two\nlines',
  'tab\there',
  'Amélie 🎬 千',
  '007',
  '7',
  'a b',
  'a_x0020_b',
];
// XML cannot hold these at all, so they are replaced, but their nodes must stay apart.
const CONTROL = ['bell\u0007a', 'bell\u0008a', 'bell\u2407a'];
const item = (i) => [...AWKWARD, ...CONTROL][i] ?? `film-${i}`;

const READ = `
import csv, json, sys, networkx
out, kind = sys.argv[1:]
graph = getattr(networkx, 'read_' + kind)(f'{out}/graph.{kind}')
table = lambda name: list(csv.DictReader(open(f'{out}/{name}.csv', newline='', encoding='utf-8')))
print(json.dumps({'directed': graph.is_directed(), 'nodes': list(graph.nodes(data=True)),
    'edges': list(graph.edges(data=True)), 'node_rows': table('nodes'), 'edge_rows': table('edges')}))
`;

for (const kind of ['graphml', 'gexf']) {
  test(`networkx reads ${kind} back whole`, (t) => {
    const labels = Array.from({ length: 45 }, (_, i) =>
      [item(i), `Name of ${item(i)}`, `<kind ${i % 3}>`].map(quote),
    );
    const folder = scratch(t, {
      'ratings.csv': planted({ item }),
      'labels.csv': ['item,name,genre', ...labels].join('\n'),
    });
    const run = biscm(
      folder,
      'analyze',
      'ratings.csv',
      '--labels',
      'labels.csv',
      '--out',
      'out',
      '--export',
      kind,
    );
    assert.equal(run.status, 0, run.stderr);
    const read = JSON.parse(python(READ, join(folder, 'out'), kind));

    assert.equal(read.directed, false);
    assert.equal(read.nodes.length, 45);
    const nodes = new Map(read.nodes);
    const byOriginal = new Map(read.nodes.map(([, data]) => [data.original_id, data]));
    // GraphML's schema makes an id an NMTOKEN. One that is already a token stays as it is.
    for (const [id] of read.nodes) assert.match(id, /^[\w.:-]+$/);
    assert.ok(nodes.has('007') && nodes.has('film-44'));
    for (const [i, id] of AWKWARD.entries()) {
      assert.equal(byOriginal.get(id)?.label, `Name of ${id}`);
      assert.equal(byOriginal.get(id).genre, `<kind ${i % 3}>`);
    }
    // Both files list the nodes in one order.
    const idOf = new Map(read.node_rows.map((row, at) => [row.id, read.nodes[at][0]]));
    for (const row of read.node_rows)
      assert.equal(nodes.get(idOf.get(row.id)).community, Number(row.community));

    assert.ok(read.edges.length > 100);
    assert.equal(read.edges.length, read.edge_rows.length);
    const key = (...ends) => JSON.stringify(ends.sort());
    const edges = new Map(read.edges.map(([source, target, data]) => [key(source, target), data]));
    for (const { source, target, source_label, target_label, ...numbers } of read.edge_rows) {
      const edge = edges.get(key(idOf.get(source), idOf.get(target)));
      for (const [name, value] of Object.entries(numbers)) assert.equal(edge[name], Number(value), name);
    }
  });
}

const READ_BOTH_SIGNS = `
import csv, json, sys, igraph, networkx
out = sys.argv[1]
graph = igraph.Graph.Read_GraphML(f'{out}/graph.graphml')
ids = graph.vs['original_id']
gexf = networkx.read_gexf(f'{out}/graph.gexf')
table = lambda name: list(csv.DictReader(open(f'{out}/{name}.csv', newline='', encoding='utf-8')))
print(json.dumps({'edges': table('edges'), 'opposed': table('opposed'),
    'graphml': [[ids[e.source], ids[e.target], e.attributes()] for e in graph.es],
    'gexf': [[gexf.nodes[a]['original_id'], gexf.nodes[b]['original_id'], data] for a, b, data in gexf.edges(data=True)]}))
`;

test('igraph and networkx read both kinds of link, with weights, and a p-value that underflows', (t) => {
  // Two camps, each of which gives 5 to its own three questions and 1 to the others, but for a little noise.
  const rows = Array.from({ length: 6 * 4000 }, (_, at) => {
    const [user, item] = [Math.floor(at / 6), at % 6];
    const own = item < 3 === (user % 2 === 0);
    return `u${user},question ${item},${at % 23 === 0 ? 2 + (user % 3) : own ? 5 : 1}`;
  });
  const folder = scratch(t, { 'votes.csv': ['user,item,rating', ...rows].join('\n') });
  const run = biscm(folder, 'analyze', 'votes.csv', '--out', 'out', '--export', 'graphml,gexf');
  assert.equal(run.status, 0, run.stderr);
  const read = JSON.parse(python(READ_BOTH_SIGNS, join(folder, 'out')));
  assert.deepEqual([read.edges.length, read.opposed.length], [6, 9]);
  assert.ok(read.edges.some((row) => Number(row.log10_p) < -324));
  for (const links of [read.graphml, read.gexf]) {
    assert.equal(links.length, 15);
    const found = new Map(links.map(([source, target, data]) => [[source, target].sort().join(), data]));
    for (const [sign, table] of [
      [1, read.edges],
      [-1, read.opposed],
    ]) {
      for (const row of table) {
        const link = found.get([row.source, row.target].sort().join());
        assert.deepEqual([link.sign, link.log10_p], [sign, Number(row.log10_p)]);
        assert.equal(link.p_value, row.log10_p < -307.6 ? 0 : Number(row.p_value));
        assert.ok(Math.abs(link.weight / row.z ** 2 - 1) < 1e-6);
      }
    }
  }
});
