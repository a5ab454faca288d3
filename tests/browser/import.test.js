// The import view: seeing what was understood of a file, and correcting it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planted, random } from './data.js';
import { assertAccessible, choose, file, linkCount, open, screenshot, settle, show } from './harness.js';

const rows = planted().trim().split('\n').slice(1);
const table = (header, line) => [header, ...rows.map((row, at) => line(row.split(','), at))].join('\n');

/** Waits for the run and the preview that follow a change. */
async function settled(page, state = 'done') {
  await settle(page, state);
  await page.locator('.import[aria-busy=false]').waitFor();
}

async function start(t, text, state = 'done', options = {}) {
  const page = await open(t, options);
  await choose(page, file('ratings.csv', text));
  await settle(page, state);
  if (state === 'done') await show(page, 'Data');
  await settled(page, state);
  return page;
}

async function select(page, label, option, state) {
  await page.getByLabel(label, { exact: true }).selectOption({ label: option });
  await settled(page, state);
}

async function click(page, name, state) {
  await page.getByRole('button', { name }).click();
  await settled(page, state);
}

async function fact(page, name) {
  const value = page.getByLabel('Receipt').locator('div', { has: page.getByText(name, { exact: true }) });
  return Number((await value.locator('dd').innerText()).replace(/\D/g, ''));
}

const levels = (page) => page.getByRole('region', { name: 'Levels' }).locator('tbody th').allInnerTexts();
const roles = (page) => page.getByLabel(/^Use of/).evaluateAll((all) => all.map((select) => select.value));

test('corrects the role of a column, and swaps users with items', async (t) => {
  const next = random(2);
  const line = ([user, item, stars]) => `${user},${item},${1 + Math.floor(next() * 5)},${stars}`;
  const page = await start(t, table('user,item,rating,second look', line));
  assert.deepEqual(await roles(page), ['user', 'item', 'rating', 'ignored']);
  assert.equal(await fact(page, 'Ratings kept'), rows.length);

  await select(page, 'Use of second look', 'Rating');
  assert.deepEqual(await roles(page), ['user', 'item', 'ignored', 'rating']);
  assert.equal(await linkCount(page), await linkCount(await start(t, planted())));
  await assertAccessible(page);
  await screenshot(page, 'import');

  await click(page, 'Swap users and items');
  assert.deepEqual(await roles(page), ['item', 'user', 'ignored', 'rating']);
  await click(page, 'Undo all corrections');
  assert.deepEqual(await roles(page), ['user', 'item', 'rating', 'ignored']);
});

test('marks a value as missing, merges levels and sets a sign', async (t) => {
  const line = ([user, item, stars], at) => `${user},${item},${at % 50 === 0 ? 99 : stars}`;
  const page = await start(t, table('user,item,rating', line), 'question');
  await select(page, '99 counts as', 'No rating');
  assert.equal(await fact(page, 'Missing'), Math.ceil(rows.length / 50));
  assert.deepEqual(await levels(page), ['1', '2', '3', '4', '5']);

  await select(page, '1 counts as', 'Same as 2');
  assert.deepEqual(await levels(page), ['2', '3', '4', '5']);
  await select(page, 'Sign of 3', 'Negative');
  const positive = page.getByRole('group', { name: 'Ratings that count as positive' });
  assert.deepEqual(await positive.locator('label:has(:checked)').allInnerTexts(), ['4', '5']);
});

test('puts unknown words in order', async (t) => {
  const line = ([user, item, stars]) =>
    `${user},${item},${stars > 3 ? 'gold' : stars > 2 ? 'silver' : 'bronze'}`;
  const page = await start(t, table('user,item,rating', line));
  await click(page, 'Move gold down');
  assert.deepEqual(await levels(page), ['bronze', 'silver', 'gold']);
});

test('bins continuous ratings, on a phone', async (t) => {
  const next = random(3);
  const joke = () => (next() < 0.3 ? 99 : (20 * next() - 10).toFixed(2));
  const text = Array.from({ length: 400 }, () => Array.from({ length: 10 }, joke).join('\t')).join('\n');
  const page = await start(t, text, 'question', { viewport: { width: 390, height: 1500 } });
  await assertAccessible(page);
  await screenshot(page, 'import-question-phone');
  await select(page, '99 counts as', 'No rating', 'question');
  await click(page, '5 bins');
  assert.equal((await levels(page)).length, 5);
  assert.equal(
    await fact(page, 'Cells with no rating'),
    text.split(/\s/).filter((cell) => cell === '99').length,
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await screenshot(page, 'import-phone');
});

test('keeps one year of a file that repeats its pairs', async (t) => {
  const earlier = rows.map((row) => row.replace(/\d$/, '1,2025'));
  const text = ['user,item,rating,year', ...earlier, ...rows.map((row) => `${row},2026`)].join('\n');
  const page = await start(t, text, 'question');
  await screenshot(page, 'import-question');
  await page.getByLabel('Keep only rows where').selectOption('year');
  await page.getByLabel('has the value').fill('2026');
  await click(page, 'Keep these rows');
  assert.equal(await fact(page, 'Filtered out'), rows.length);
});

test('fills in ids that are written once above their rows', async (t) => {
  const line = ([user, ...rest], at) => [rows[at - 1]?.startsWith(`${user},`) ? '' : user, ...rest];
  const page = await start(t, table('user,item,rating', line), 'question');
  await page.getByRole('button', { name: 'Yes, as under a merged cell' }).click();
  await settle(page);
  await show(page, 'Data');
  assert.equal(await fact(page, 'Ratings kept'), rows.length);
  assert.equal(await linkCount(page), await linkCount(await start(t, planted())));
});

test('loads names, later or together with the ratings', async (t) => {
  const titles = Array.from({ length: 45 }, (_, at) => `film-${at},Title ${at},genre ${at % 3}`);
  const names = file('a.csv', ['item,title,genre', ...titles].join('\n'));
  const assertNamed = async (page) => {
    await settle(page);
    await (await show(page, 'Graph'))
      .getByText(/Title \d/)
      .first()
      .waitFor();
  };
  const page = await start(t, planted());
  await page.getByLabel('Choose a file of names').setInputFiles(names);
  await assertNamed(page);

  const both = await open(t);
  await choose(both, names, file('b.csv', planted()));
  await assertNamed(both);
});
