import assert from 'node:assert/strict';
import test from 'node:test';
import { choose, file, open, screenshot, settle, show } from './harness.js';
import {
  button,
  eventually,
  fact,
  find,
  number,
  ratings,
  ratingsText,
  still,
  study,
  svgOf,
} from './study.js';

const textsOf = (svg) => [...svg.matchAll(/<text [^>]*>(.+?)<\/text>/g)].map(([, words]) => words);

test('each heatmap has named axes, its key, and a picture of its own', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Heatmaps');
  const titles = await view.getByLabel('Show', { exact: true }).getByRole('option').allInnerTexts();
  assert.equal(titles.length, 5 + 7);
  const pictures = new Set();
  for (const label of titles.slice(0, -2)) {
    await view.getByLabel('Show', { exact: true }).selectOption({ label });
    await still(page);
    const svg = await svgOf(page, 'heatmap');
    const texts = textsOf(svg);
    for (const words of [label, 'Items, most ratings first', 'Users, most ratings first'])
      assert.ok(texts.includes(words), words);
    assert.ok(label.startsWith('Chance') ? texts.some((words) => words.endsWith('%')) : texts.includes('5'));
    pictures.add(svg.match(/data:image[^"]+/g).at(-1));
  }
  assert.equal(pictures.size, titles.length - 2);
  await screenshot(page, 'heatmap-observed');
});

test('zooming ends at one labelled cell, whose tooltip has its whole distribution', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Heatmaps');
  await view.getByLabel('Name the users').check();
  await still(page);
  for (let step = 0; step < 15; step++) await view.getByRole('application').press('+');
  await view.getByText('Showing 1 of 45 items and 1 of 300 users.').waitFor();
  const texts = textsOf(await svgOf(page, 'heatmap'));
  const [title, user] = [/^Title/, /^person/].map((start) => texts.find((words) => start.test(words)));
  const rating = ratings.find(
    (row) => row.user === user && row.item === title.replace('Title ', 'film-'),
  )?.rating;

  const tooltip = page.locator('.tooltip');
  await view.getByRole('application').hover();
  await tooltip.getByText(`${user} ${rating ? `rated it ${rating}` : 'did not rate it'}`).waitFor();
  assert.equal(await tooltip.locator('strong').innerText(), title);
  const chances = await Promise.all([...'12345'].map(async (name) => number(await fact(tooltip, name))));
  const sum = (values) => values.reduce((a, b) => a + b);
  const [unrated, liked] = await Promise.all(
    ['No rating', 'Rates and likes it'].map(
      async (name) => (await tooltip.getByText(name).innerText()).split(': ')[1],
    ),
  );
  assert.ok(Math.abs(sum(chances) + number(unrated) - 100) < 0.3);
  assert.ok(Math.abs(sum(chances.slice(2)) - number(liked)) < 0.2);
  assert.ok(texts.includes(liked), 'the cell shows its value');
  await screenshot(page, 'heatmap-cell');
});

test('a node selected in the graph is selected in the heatmap, and rows follow the communities', async (t) => {
  const page = await study(t);
  await find(page, 'Title 7');
  await button(page, 'See it in the heatmap').click();
  await page.getByLabel('Order by').selectOption('community');
  await page.setViewportSize({ width: 1280, height: 1000 });
  await eventually(async () => {
    const svg = await svgOf(page, 'heatmap');
    assert.match(svg, /font-weight="bold"[^>]*>Title 7</);
    assert.ok(svg.includes('>Items, by community<'));
    const groups = textsOf(svg)
      .filter((words) => /^Title (?!7$)\d+$/.test(words))
      .map((title) => title.slice(6) % 3);
    assert.equal(groups.filter((group, at) => group !== groups[at - 1]).length, 3);
  });
  await screenshot(page, 'heatmap-communities');
});

test('observed less expected is above zero where a community meets its audience, and below elsewhere', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Heatmaps');
  await button(view, 'Show what sets the communities apart').click();
  await view.getByLabel('Order by').selectOption('blocks');
  for (const key of ['liked_residual', 'rating_residual']) {
    await view.getByLabel('Show', { exact: true }).selectOption(key);
    await still(page);
    const svg = await svgOf(page, 'heatmap');
    const signs = [...svg.matchAll(/fill="#(?:000000|ffffff)">([+−])/g)].map(([, sign]) => sign);
    assert.equal(signs.join(''), '+−−−+−−−+', key);
    assert.ok(svg.includes('>Users, by community<'));
  }
  await screenshot(page, 'heatmap-blocks');
});

test('a node of either axis is found and stays in view, also after a visit to another tab', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Heatmaps');
  await still(page);
  assert.doesNotMatch(await svgOf(page, 'heatmap'), /person-/, 'users are named only on request');
  await view.getByLabel('Name the users').check();
  for (const name of ['Title 7', 'person-250', 'Title 30']) {
    await find(view, name);
    await still(page);
    for (let step = 0; step < 5; step++) await button(view, 'Zoom in').click();
    await show(page, 'Tables');
    await show(page, 'Heatmaps');
    await view.getByText(/ of 300 users/).waitFor();
    await eventually(async () =>
      assert.match(await svgOf(page, 'heatmap'), new RegExp(`font-weight="bold"[^>]*>${name}<`)),
    );
  }
});

test('categories get their likeliest one, and the chance of each', async (t) => {
  const kinds = ['walk', 'bus', 'car', 'cycle', 'train'];
  const page = await open(t);
  await choose(
    page,
    file(
      'travel.csv',
      ratingsText.replace(/\d$/gm, (level) => kinds[level - 1]),
    ),
  );
  await settle(page, 'question');
  await button(page, /are categories$/).click();
  await page.locator('body[data-state=done]').waitFor();
  const view = await show(page, 'Heatmaps');
  const titles = await view.getByLabel('Show', { exact: true }).getByRole('option').allInnerTexts();
  assert.ok(!titles.some((title) => title.includes('liking')));
  for (const kind of kinds) assert.ok(titles.includes(`Chance of the rating “${kind}”`));
  const texts = textsOf(await svgOf(page, 'heatmap'));
  for (const words of ['Likeliest rating, if rated', ...kinds]) assert.ok(texts.includes(words), words);
  await screenshot(page, 'heatmap-categories');
});
