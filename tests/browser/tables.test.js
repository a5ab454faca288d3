import assert from 'node:assert/strict';
import test from 'node:test';
import { download, screenshot, show } from './harness.js';
import { button, cellsOf, eventually, fact, number, ratings, rowsOf, study, titleOf } from './study.js';

test('links sort and filter, and lead to their evidence', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Tables');
  const links = rowsOf((await download(button(view, 'Save all as CSV'))).bytes);
  const column = async (at) => (await cellsOf(view)).map((cells) => number(cells[at]));
  const counts = (kept) =>
    view.getByText(`${kept.length} of ${links.length} links`, { exact: true }).waitFor();
  const type = async (label, value) => {
    await view.getByLabel(label).fill(String(value));
    await view.getByLabel(label).press('Enter');
  };

  const overlaps = links.map(({ observed }) => Number(observed)).sort((a, b) => b - a);
  for (const expected of [overlaps, overlaps.toReversed()]) {
    await button(view, 'Observed').click();
    await eventually(async () => assert.deepEqual((await column(2)).slice(0, 10), expected.slice(0, 10)));
  }
  await type('Ratio at least', 2.5);
  const strong = links.filter(({ observed, expected }) => observed / expected >= 2.5);
  await counts(strong);
  await type('q at most', 1e-7);
  await counts(strong.filter(({ q_value }) => q_value <= 1e-7));
  await screenshot(page, 'tables');

  const [first] = await cellsOf(view);
  await button(view, /×/).first().click();
  assert.equal(await fact(page.getByRole('region', { name: 'Details' }), 'Observed'), first[2]);
});

test('nodes sort and filter by name, and stay so after a visit to another tab', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Tables');
  await view.getByRole('radio', { name: 'Items' }).check();
  await view.getByLabel('Name contains').fill('title 4');
  await button(view, 'Ratings').click();
  await show(page, 'Graph');
  await show(page, 'Tables');
  const expected = [4, 14, 24, 34, 40, 41, 42, 43, 44]
    .map((at) => ratings.filter(({ item }) => item === `film-${at}`))
    .sort((a, b) => b.length - a.length);
  await eventually(async () => {
    const cells = await cellsOf(view);
    assert.deepEqual(
      cells.map((row) => number(row[4])),
      expected.map(({ length }) => length),
    );
    assert.deepEqual(cells.map(([name]) => name).sort(), expected.map(([{ item }]) => titleOf(item)).sort());
  });
});
