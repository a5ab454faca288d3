// The import view: seeing what was understood of a file, and correcting it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { zip } from '../../benches/formats.js';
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
  const page = await start(t, table('user,item,rating', line), 'question');
  await assertAccessible(page);
  await screenshot(page, 'import-order');
  await click(page, 'Move gold down', 'question');
  await click(page, 'Use this order');
  assert.deepEqual(await levels(page), ['bronze', 'silver', 'gold']);
});

/** A survey of 80 people on eight questions. */
function survey() {
  const next = random(4);
  const answers = () => Array.from({ length: 8 }, () => 1 + Math.floor(5 * next()));
  return ['id,A,B,C,D,E,F,G,H', ...Array.from({ length: 80 }, (_, at) => `p${at},${answers()}`)].join('\n');
}

test('keeps changes made while a run is under way, and the signs', async (t) => {
  const page = await start(t, survey());
  await select(page, 'Sign of 3', 'Negative');
  await page.getByLabel(/^Use of [ABC]$/).evaluateAll(async (all) => {
    for (const select of all) {
      select.value = 'ignored';
      select.dispatchEvent(new Event('change', { bubbles: true }));
      await Promise.resolve();
    }
  });
  await settled(page);
  assert.deepEqual(await roles(page), ['user', ...Array(3).fill('ignored'), ...Array(5).fill('rating')]);
  assert.equal(await fact(page, 'Ratings kept'), 400);
  assert.equal(await page.getByLabel('Sign of 3').inputValue(), '-1');

  // A level that goes takes only its own sign along.
  await page.getByLabel('5 counts as').selectOption({ label: 'Same as 4' });
  await page.locator('body[data-state=done]').getByLabel('Sign of 5').waitFor({ state: 'detached' });
  await page.locator('body[data-state=done] .import[aria-busy=false]').waitFor();
  assert.equal(await page.getByLabel('Sign of 3').inputValue(), '-1');
});

test('says above the result how the file was read, and opens what is pasted', async (t) => {
  const page = await start(t, planted());
  await page.getByRole('radio', { name: 'One rating to a row' }).evaluate((radio, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    radio.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, survey());
  await page.getByText('Read as a wide table. Users: "id". Items: 8 columns (2-9).').waitFor();
  await settle(page);
  await screenshot(page, 'import-headline');
  await page.getByRole('button', { name: 'Review' }).click();
  await page.getByRole('heading', { name: 'How pasted.txt was read' }).waitFor();
});

test('links counts, and offers the columns when the ratings are no scale', async (t) => {
  const line = ([user, item], at) => `${user},${item},${Math.ceil(5000 / (1 + (at % 400)))}`;
  const page = await start(t, table('user,item,plays', line), 'question');
  await page.getByRole('button', { name: 'Any count above zero' }).click();
  await settle(page);
  await show(page, 'Data');
  assert.equal(await fact(page, 'Ratings kept'), rows.length);

  const wordy = await start(
    t,
    table('user,item,rating,marks', (row, at) => [row[0], row[1], `Text ${at}`, row[2]]),
    'question',
  );
  await select(wordy, 'Use of marks', 'Rating');
  assert.deepEqual(await levels(wordy), ['1', '2', '3', '4', '5']);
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
  await page.getByLabel('Comparison').selectOption('>');
  await page.getByLabel('the value').fill('2025');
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

  await show(page, 'Data');
  await page.getByText('"item" matches 45 of the 45 items').waitFor();
  await select(page, 'Column of names', 'genre');
  await page.getByText('Names come from "genre"').waitFor();
  await screenshot(page, 'import-names');

  const later = await start(t, planted());
  await choose(later, names);
  await later.getByRole('button', { name: 'Use it as names for ratings.csv' }).click();
  await assertNamed(later);

  const both = await open(t);
  await choose(both, names, file('b.csv', planted()));
  await assertNamed(both);
});

test('hints at a swap where nothing names the users, and undoes corrections but not the choice of file', async (t) => {
  const page = await start(t, zip({ 'a.csv': planted(), 'b.csv': rows.join('\n') }), 'question');
  await page.getByRole('button', { name: 'b.csv' }).click();
  await settle(page);
  await show(page, 'Data');
  await page.getByText('Swap them with the items').waitFor();
  await click(page, 'Swap users and items');
  assert.deepEqual(await roles(page), ['item', 'user', 'rating']);
  await click(page, 'Undo all corrections');
  assert.deepEqual(await roles(page), ['user', 'item', 'rating']);
  assert.equal(await page.getByLabel('Sheet or file').inputValue(), 'b.csv');
});

test('offers the parts of a file of names, or to go on without it', async (t) => {
  const titles = ['item,title', ...Array.from({ length: 45 }, (_, at) => `film-${at},Title ${at}`)].join(
    '\n',
  );
  const page = await start(t, planted());
  const links = await linkCount(page);
  await page
    .getByLabel('Choose a file of names')
    .setInputFiles(file('names.zip', zip({ 'a.csv': titles, 'b.csv': titles })));
  await page.getByText('Which file holds the names?').first().waitFor();
  await page.getByRole('button', { name: 'b.csv' }).waitFor();
  await click(page, 'Go on without names');
  assert.equal(await linkCount(page), links);
});
