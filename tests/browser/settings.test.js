import assert from 'node:assert/strict';
import test from 'node:test';
import { planted } from './data.js';
import { download, file, linkCount, settle, show } from './harness.js';
import { analyse, button, fact, pick, study } from './study.js';

async function summaryOf(page) {
  await settle(page);
  const view = await show(page, 'Export');
  return JSON.parse((await download(button(view, /^Summary/))).bytes);
}

test('each control reaches the analysis', async (t) => {
  const page = await study(t);
  const meaning = await page.getByTestId('meaning').innerText();
  await page.getByRole('radio', { name: 'Shared opinion' }).check();
  await settle(page);
  assert.notEqual(await page.getByTestId('meaning').innerText(), meaning);

  await pick(page, 'The paper’s', 'Users');
  await page.getByRole('group', { name: 'count as positive' }).getByLabel('3').uncheck();
  await page.getByText('More settings').click();
  await page.getByLabel('Two ratings match when').selectOption('agree');
  await page.getByLabel('Null model').selectOption('partial-items');
  await page.getByLabel('Correction for many tests').selectOption('holm');
  await page.getByLabel('Community method').selectOption('louvain');
  for (const [label, value] of [
    ['Exact alpha', '0.03'],
    ['at least this many ratings', '4'],
    ['Random seed', '9'],
  ]) {
    await page.getByLabel(label).fill(value);
    await page.getByLabel(label).press('Enter');
  }
  const { settings, positive, negative } = await summaryOf(page);
  assert.deepEqual(
    [positive, negative],
    [
      ['4', '5'],
      ['1', '2', '3'],
    ],
  );
  assert.deepEqual(settings, {
    ...settings,
    method: 'paper',
    layer: 'users',
    link: 'agree',
    model: 'partial-items',
    correction: 'holm',
    communities: 'louvain',
    alpha: 0.03,
    min_ratings: 4,
    seed: 9,
  });
});

test('each question and method shows only the controls that bear on it', async (t) => {
  const page = await study(t);
  await page.getByText('More settings').click();
  const shown = async () => {
    const labels = ['Group them into', 'A link needs at least', 'Two ratings match when', 'Null model'];
    const side = await page.locator('.side').innerText();
    return labels.filter((label) => side.includes(label));
  };
  assert.deepEqual(await shown(), ['A link needs at least']);
  await pick(page, 'Shared opinion', 'Camps');
  assert.deepEqual(await shown(), ['Group them into', 'A link needs at least']);
  const asked = async () => {
    const { method, model, question, group } = await summaryOf(page);
    return [method, model, question, group];
  };
  assert.deepEqual(await asked(), ['calibrated', 'taste', 'opinion', 'camps']);
  await pick(page, 'Topics', 'The paper’s');
  assert.deepEqual(await shown(), ['Two ratings match when', 'Null model']);
  assert.deepEqual(await asked(), ['paper', 'taste', 'opinion', 'camps']);
  await page.getByLabel('Null model').selectOption('weighted');
  await pick(page, 'Calibrated');
  assert.deepEqual(await asked(), ['calibrated', 'biscm', 'audience', 'camps']);
});

test('a folded setting that was changed shows, and can be reset', async (t) => {
  const page = await study(t);
  const links = await linkCount(page);
  await page.getByText('More settings').click();
  await page.getByLabel('A link needs at least').fill('45');
  await page.getByLabel('A link needs at least').press('Enter');
  await page.getByLabel('Correction for many tests').selectOption('holm');
  await page.getByText('More settings').click();
  await page.getByText('Changed: fewest shared users, correction.').waitFor();
  await settle(page);
  assert.ok((await linkCount(page)) < links);
  await button(page, 'Reset').click();
  await settle(page);
  assert.deepEqual([await linkCount(page), await page.getByText('Changed:').count()], [links, 0]);
});

test('tightening alpha gives the links that its curve promised', async (t) => {
  const page = await analyse(t, [file('ratings.csv', planted({ users: 200 }))]);
  const before = await linkCount(page);
  const curve = await page.getByRole('img', { name: /^Links against alpha/ }).getAttribute('aria-label');
  await page.getByRole('slider', { name: 'alpha' }).press('ArrowLeft');
  await settle(page);
  const after = await linkCount(page);
  assert.ok(after < before);
  assert.ok(curve.includes(`${after} links at 0.02, ${before} links at 0.05`), curve);
});

test('a higher resolution gives more communities of the same links', async (t) => {
  const page = await study(t);
  const links = await linkCount(page);
  await page.getByRole('slider', { name: 'Community resolution' }).press('End');
  const summary = await summaryOf(page);
  assert.deepEqual([summary.settings.resolution, summary.edges], [10, links]);
  assert.ok(summary.communities > 3);
});

test('a refused setting gives its reason, and the earlier result stays', async (t) => {
  const page = await study(t);
  const links = await linkCount(page);
  await page.getByText('More settings').click();
  await page.getByLabel('Exact alpha').fill('0');
  await page.getByLabel('Exact alpha').press('Enter');
  await settle(page, 'error');
  assert.match(await page.getByRole('alert').innerText(), /alpha/i);
  assert.equal(await fact(page.getByRole('region', { name: 'Summary' }), 'Items'), '45');
  await button(page, 'Back to the earlier result').click();
  await page.locator('body[data-state=done]').waitFor();
  assert.deepEqual(
    [await linkCount(page), await page.getByLabel('Exact alpha').inputValue()],
    [links, '0.05'],
  );
});
