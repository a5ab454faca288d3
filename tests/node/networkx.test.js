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
];
// XML cannot hold these at all, so they are replaced, but their nodes must stay apart.
const CONTROL = ['bell\u0007a', 'bell\u0008a'];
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
    for (const [i, id] of AWKWARD.entries()) {
      assert.equal(nodes.get(id)?.label, `Name of ${id}`);
      assert.equal(nodes.get(id).genre, `<kind ${i % 3}>`);
    }
    // Both files list the nodes in one order.
    const idOf = new Map(read.node_rows.map((row, at) => [row.id, read.nodes[at][0]]));
    for (const row of read.node_rows)
      assert.equal(nodes.get(idOf.get(row.id)).community, Number(row.community));

    assert.ok(read.edges.length > 100);
    assert.equal(read.edges.length, read.edge_rows.length);
    const key = (...ends) => JSON.stringify(ends.sort());
    const edges = new Map(read.edges.map(([source, target, data]) => [key(source, target), data]));
    for (const { source, target, ...numbers } of read.edge_rows) {
      const edge = edges.get(key(idOf.get(source), idOf.get(target)));
      for (const [name, value] of Object.entries(numbers)) assert.equal(edge[name], Number(value), name);
    }
  });
}
