// Links of both kinds: their drawing, their evidence and their lists.
import assert from 'node:assert/strict';
import test from 'node:test';
import { random, survey } from './data.js';
import { download, file, linkCount, screenshot, settle, show } from './harness.js';
import {
  analyse,
  button,
  cellsOf,
  circlesOf,
  details,
  eventually,
  fact,
  fansOf,
  find,
  listed,
  number,
  pick,
  rowsOf,
  still,
  study,
  svgOf,
  votes,
} from './study.js';

const facts = (page, ...names) =>
  Promise.all(names.map(async (name) => number(await fact(details(page), name))));

/** The style and the number of lines of each group of links in a saved graph. */
const linesOf = (svg) =>
  [...svg.matchAll(/<g stroke="(.*?)" stroke-width="(.*?)" stroke-opacity="(.*?)"(.*?)>(.*?)<\/g>/g)].map(
    ([, colour, width, opacity, rest, lines]) => ({
      colour,
      ink: width * opacity,
      dashed: rest.includes('dasharray'),
      count: lines.match(/<line /g).length,
    }),
  );
const total = (groups, of = () => 1) => groups.reduce((sum, group) => sum + group.count * of(group), 0);

test('a link of audience shows its overlap and, under the paper’s method, its null distribution', async (t) => {
  const page = await study(t);
  await find(page, 'Title 7');
  const other = (await listed(page, 'Linked neighbours'))[0].replace('Title ', 'film-');
  await page.locator('.ratio').first().click();
  const [observed, expected, ratio, p, q] = await facts(page, 'Observed', 'Expected', 'Ratio', 'p', 'q');
  assert.equal(observed, fansOf('film-7').filter((user) => fansOf(other).includes(user)).length);
  assert.ok(Math.abs(observed / expected / ratio - 1) < 0.01);
  assert.ok(p > 0 && p <= q && q <= 0.05);
  await details(page).getByText('p is the approximate chance').waitFor();
  await screenshot(page, 'link');

  await pick(page, 'The paper’s');
  await details(page).getByText('p is the exact chance').waitFor();
  assert.match(await svgOf(page, 'null distribution'), new RegExp(`Observed: ${observed}<`));
});

test('a survey reads as its traits, with the reversed questions marked', async (t) => {
  const page = await analyse(t, [file('survey.csv', survey())]);
  await page.getByText('15 items · 3 communities').waitFor();
  const svg = await svgOf(page, 'graph');
  const holes = svg.match(/<g fill="#ffffff"[^>]*>(.*?)<\/g>/)[1];
  assert.equal(circlesOf(holes).length, 3);
  const lines = linesOf(svg);
  assert.equal(
    total(lines.filter(({ dashed }) => dashed)),
    3 * 4,
    'each reversed question opposes its four fellows',
  );
  const between = lines.filter(({ colour }) => colour === '#b9c0ca');
  assert.ok(total(between, ({ ink }) => ink) < 0.25 * total(lines, ({ ink }) => ink));
  await screenshot(page, 'survey');

  await button(page, /^1 · /).click();
  const members = await listed(page, 'Members');
  assert.equal(new Set(members.map((name) => name.match(/\d+/)[0] % 3)).size, 1);
  assert.match(members.filter((name) => name.endsWith('reversed')).join(), /^question-[0-2] reversed$/);
});

test('a link of opinion shows the correlation, and how the two were rated together', async (t) => {
  const text = survey();
  const page = await analyse(t, [file('survey.csv', text)]);
  await find(page, 'question-0');
  const other = (await listed(page, 'Opposed neighbours'))[0];
  await page.getByRole('list', { name: 'Opposed neighbours' }).locator('.ratio').first().click();
  await page.getByRole('heading', { name: 'The evidence for an opposed link' }).waitFor();

  const answers = rowsOf(text);
  const [x, y] = ['question-0', other].map((id) =>
    answers.filter(({ item }) => item === id).map(({ rating }) => Number(rating)),
  );
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  const covariance = (a, b) => mean(a.map((value, at) => value * b[at])) - mean(a) * mean(b);
  const [adjusted, plain] = await facts(page, 'Correlation', 'Unadjusted');
  assert.ok(Math.abs(plain - covariance(x, y) / Math.sqrt(covariance(x, x) * covariance(y, y))) < 0.006);
  assert.ok(adjusted < -0.3);

  const svg = await svgOf(page, 'joint ratings');
  const levels = [1, 2, 3, 4, 5];
  assert.deepEqual(
    [...svg.matchAll(/fill="#(?:000000|ffffff)">(\d+)</g)].map(([, count]) => Number(count)),
    levels
      .flatMap((a) => levels.map((b) => x.filter((value, at) => value === a && y[at] === b).length))
      .filter(Boolean),
  );
  await screenshot(page, 'link-opinion');
});

for (const [method, noun] of [
  ['Calibrated', 'opposed link'],
  ['The paper’s', 'disagreement'],
]) {
  test(`${noun}s are drawn, selected, listed and saved like the others`, async (t) => {
    const page = await analyse(t, [file('votes.csv', votes(random(3)))]);
    await pick(page, 'Users', method);
    const [within, across] = [2 * ((12 * 11) / 2), 12 * 12];
    assert.equal(await linkCount(page), within);
    await page.getByLabel(`Show ${noun}s`).check();
    await page.getByText(`with ${across} ${noun}s`).waitFor();
    assert.equal(total(linesOf(await svgOf(page, 'graph'))), within + across);
    await screenshot(page, noun.replace(' ', '-'));

    await find(page, 'member-4');
    const opposed = await listed(page, 'Opposed neighbours');
    assert.deepEqual(
      opposed.map((name) => name.slice(7) % 2),
      Array(12).fill(1),
    );
    const dashed = linesOf(await svgOf(page, 'graph')).filter((group) => group.dashed);
    assert.equal(total(dashed), across + 12, 'its own are drawn again, over the rest');

    const view = await show(page, 'Tables');
    await view.getByRole('radio', { name: `${noun}s` }).check();
    await view.getByText(`${across} ${noun}s`, { exact: true }).waitFor();
    await eventually(async () => {
      for (const [a, b] of await cellsOf(view)) assert.notEqual(a.slice(7) % 2, b.slice(7) % 2);
    });
    assert.equal(rowsOf((await download(button(view, 'Save all as CSV'))).bytes).length, across);
    await view.locator('td.numeric button').first().click();
    await page.getByRole('heading', { name: new RegExp(`^The evidence for an? ${noun}`) }).waitFor();
  });
}

test('a rule that finds no link still draws the communities of agreement', async (t) => {
  const page = await study(t);
  await pick(page, 'The paper’s');
  await page.getByText('More settings').click();
  await page.getByLabel('Two ratings match when').selectOption('disagree');
  await page.getByLabel('Correction for many tests').selectOption('bonferroni');
  await page.getByLabel('Exact alpha').fill('0.000001');
  await page.getByLabel('Exact alpha').press('Enter');
  await settle(page);
  await still(page);
  assert.equal(await linkCount(page), 0);
  const drawn = (await page.locator('figcaption').innerText()).match(/^Showing (\d+) items/)[1];
  const dots = (await svgOf(page, 'graph')).match(/<circle [^>]* r="\d[\d.]*"/g);
  assert.ok(drawn > 0 && dots.length >= drawn);
});
