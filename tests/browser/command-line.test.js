// The page and the command line give the same files, byte for byte.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { analyze, onPath } from '../node/command.js';
import { scratch, shell } from '../node/scratch.js';
import { planted } from './data.js';
import { EXPORTS, exported } from './exports.js';
import { choose, dist, linkCount, open, settle, show } from './harness.js';

const EVERYTHING = ['--export', 'multipliers,probabilities,graphml,gexf,methods,settings'];

async function assertSameFiles(page, written, names) {
  for (const name of names) {
    const lines = (text) => text.split('\n');
    const [ours, theirs] = [lines(await exported(page, name)), lines(written(name))];
    for (const [at, line] of ours.entries()) assert.equal(line, theirs[at], `${name}, line ${at + 1}`);
    assert.equal(ours.length, theirs.length, name);
  }
}

test('with no settings, every export is the same', async (t) => {
  const folder = scratch(t, { 'ratings.csv': planted() });
  const page = await open(t);
  await choose(page, join(folder, 'ratings.csv'));
  await settle(page);
  const written = analyze(folder, 'ratings.csv', ...EVERYTHING);
  assert.equal(await linkCount(page), JSON.parse(written('summary.json')).edges);
  await assertSameFiles(page, written, Object.keys(EXPORTS));
});

for (const example of ['films', 'senate', 'personality']) {
  test(`the page’s summary repeats the ${example} example on the command line`, async (t) => {
    const page = await open(t, { url: `#example=${example}&v=2` });
    await settle(page);
    const folder = scratch(t, { 'summary.json': await exported(page, 'summary.json') });
    cpSync(join(dist, 'examples'), folder, { recursive: true });
    const files = [`${example}.csv.gz`, '--labels', `${example}-labels.csv.gz`];
    const written = analyze(folder, ...files, '--settings', 'summary.json');
    await assertSameFiles(page, written, ['edges.csv', 'nodes.csv', 'summary.json']);
  });
}

test('stored settings of format 1 load in both, and the command that the page shows repeats them', async (t) => {
  const name = "Ann's $ratings (2).csv";
  const folder = scratch(t, { [name]: planted() });
  const stored = new URL('../formats/settings-1.json', import.meta.url).pathname;
  const page = await open(t);
  await choose(page, join(folder, name));
  await settle(page);
  await (await show(page, 'Export')).getByLabel('Load settings').setInputFiles(stored);
  const command = await page.getByText(/^biscm analyze .*holm/).innerText();
  await settle(page);

  const written = analyze(folder, name, '--settings', stored);
  assert.equal(JSON.parse(written('summary.json')).users, 300);
  await assertSameFiles(page, written, ['edges.csv', 'nodes.csv', 'summary.json']);

  const before = readdirSync(folder);
  shell(folder, command, onPath);
  const out = readdirSync(folder).find((entry) => !before.includes(entry));
  for (const file of ['edges.csv', 'nodes.csv'])
    assert.equal(readFileSync(join(folder, out, file), 'utf8'), written(file));
});

test('a damaged or newer settings file is refused, and the result stays', async (t) => {
  const folder = scratch(t, { 'ratings.csv': planted() });
  const page = await open(t);
  await choose(page, join(folder, 'ratings.csv'));
  await settle(page);
  const earlier = await exported(page, 'edges.csv');
  for (const [json, cause] of [
    ['{"format": 1, "alpha": 0.', /settings/],
    ['{"format": 3, "novelty": true}', /newer/],
  ]) {
    writeFileSync(join(folder, 'settings.json'), json);
    await page.getByLabel('Load settings').setInputFiles(join(folder, 'settings.json'));
    await page.getByRole('alert').getByText(cause).waitFor();
    await page.getByRole('button', { name: 'Back to the earlier result' }).click();
    assert.equal(await exported(page, 'edges.csv'), earlier);
  }
});
