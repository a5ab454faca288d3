// The benchmark commands in the manual still run. Their figures are not judged here.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/programs.js';
import { blocks, commandsIn, isBenchmark, pages } from '../node/docs.js';
import { scratch, shell } from '../node/scratch.js';
import { planted } from './data.js';

const documented = pages
  .flatMap(blocks)
  .flatMap(({ code }) => commandsIn(code))
  .filter(isBenchmark);

/** Runs the benchmarks on a small file, and returns what they print. */
function bench(t, flags) {
  const FILE = join(scratch(t, { 'ratings.csv': planted() }), 'ratings.csv');
  const printed = shell(root, `npm run bench -- "$FILE" ${flags}`, { FILE });
  assert.doesNotMatch(printed, /NaN|undefined/);
  return printed;
}

for (const command of documented) {
  const flags = command.match(/ (--[a-z].*)/)?.[1] ?? '';
  test(`npm run bench ${flags}`, (t) => {
    const heading =
      flags === '--precision' ? /biscm +0\.\d+/ : /ratings\.csv +page +browser +node +command\n/;
    assert.match(bench(t, flags), heading);
  });
}

test('a peer is timed by what it prints', (t) => {
  const peer = `'test -f "$FILE" && echo \\"seconds\\": 500'`;
  assert.match(bench(t, `--via page --peer ${peer}`), /: 500\.0 s, \d+ times the page's/);
});
