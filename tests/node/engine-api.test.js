// What the npm package offers, and the warm-up that only the page runs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { run } from '../../scripts/programs.js';
import { planted } from '../browser/data.js';

if (!process.env.BISCM_BUILT) run('npx', ['tsc', '--project', 'js/tsconfig.json']);
const { createEngine } = await import('biscm');
const { PageEngine } = await import('../../lib/page-engine.js');
const { nodeOptions } = await import('../../lib/node-options.js');

const job = (settings) => ({ file: new File([planted()], 'ratings.csv'), settings });

function closing(t, engine) {
  t.after(() => engine.close());
  return engine;
}

test('the engine has the methods that the manual lists, and no others', (t) => {
  const engine = closing(t, createEngine({ threads: 1 }));
  const names = [...Object.keys(engine), ...Object.getOwnPropertyNames(Object.getPrototypeOf(engine))];
  const methods = names.filter((name) => name !== 'constructor' && typeof engine[name] === 'function');
  const manual = readFileSync(new URL('../../docs/packages.md', import.meta.url), 'utf8');
  const table = manual.split('### The engine')[1].split('\n## ')[0];
  const listed = [...table.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, cell]) => cell.match(/(?<=^`|, `)\w+/g));
  assert.deepEqual(methods.sort(), listed.sort());
});

test('a heatmap tile is the mean of its cells', async (t) => {
  const engine = closing(t, createEngine({ threads: 1 }));
  const { graph } = await engine.analyze(job());
  const { items, users, breaks } = await engine.heatmapAxes('community');
  assert.deepEqual([breaks.length, breaks[0]], [graph.communities.length, graph.communities[0].size]);
  const request = { quantity: { type: 'liked' }, order: 'community', items: [3, 5], users: [10, 14] };
  const tile = await engine.heatmapTile({ ...request, rows: 2, columns: 2 });
  const cells = await Promise.all([12, 13].map((place) => engine.cell(items[4], users[place])));
  assert.equal(tile.length, 4);
  assert.ok(Math.abs(tile[3] - (cells[0].liked + cells[1].liked) / 2) < 1e-6);
});

test('the warm-up runs whole analyses, and leaves no trace in the session', async (t) => {
  const engine = closing(t, new PageEngine(nodeOptions(2)));
  const cold = await engine.analyze(job());
  const edges = await (await engine.export('edges')).text();
  const links = await engine.warmUp();
  assert.ok(links.at(-1) > 0, `it found ${links} links, so the later stages stay cold`);
  assert.equal(await (await engine.export('edges')).text(), edges);
  assert.deepEqual(await engine.analyze(job()), cold);
});

test('other work ends the warm-up, whether it has begun or not', async (t) => {
  const engine = closing(t, new PageEngine(nodeOptions(2)));
  const cold = await engine.analyze(job());
  t.mock.timers.enable({ apis: ['setTimeout'] });
  for (const waited of [0, 1000]) {
    const warming = engine.warmUp();
    t.mock.timers.tick(waited);
    await new Promise(setImmediate);
    assert.deepEqual(await engine.analyze(job()), cold);
    assert.deepEqual(await warming, []);
  }
});
