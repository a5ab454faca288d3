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

// Each keeps its flags, but takes a small file for its data. Flags that need peers or a release build are left out.
const flagsOf = (command) => command.match(/--(?!(via|runs|peer)\b)[a-z]+( \d+)?/g)?.join(' ') ?? '';

for (const flags of new Set(['', ...documented.map(flagsOf)])) {
  test(`npm run bench ${flags}`, (t) => {
    const FILE = join(scratch(t, { 'ratings.csv': planted() }), 'ratings.csv');
    const printed = shell(root, `npm run bench -- "$FILE" --via page,browser,node ${flags}`, { FILE });
    assert.match(printed, flags === '--precision' ? /biscm +0\.\d+/ : /ratings\.csv +page +browser +node\n/);
    assert.doesNotMatch(printed, /NaN|undefined/);
  });
}
