import assert from 'node:assert/strict';
import test from 'node:test';
import { planted } from './data.js';
import { file, linkCount, screenshot, show } from './harness.js';
import {
  analyse,
  button,
  cellsOf,
  circlesOf,
  details,
  eventually,
  fact,
  find,
  GENRES,
  groupOf,
  listed,
  number,
  ratings,
  ratingsText,
  still,
  study,
  svgOf,
} from './study.js';

test('search selects a node, with its ratings by level and its neighbours', async (t) => {
  const page = await study(t);
  await find(page, 'Title 7');
  await page.getByRole('list', { name: 'Linked neighbours' }).waitFor();
  for (const level of '12345') {
    const count = ratings.filter(({ item, rating }) => item === 'film-7' && rating === level).length;
    assert.equal(number(await fact(details(page), level)), count);
  }
  const neighbours = await listed(page, 'Linked neighbours');
  assert.ok(neighbours.length >= 10);
  assert.deepEqual(new Set(neighbours.map(groupOf)), new Set([groupOf('7')]));
  await screenshot(page, 'node');
});

test('an attribute can colour the graph', async (t) => {
  const page = await study(t);
  await page.getByLabel('Colour by').selectOption('genre');
  const keys = await page
    .getByRole('list', { name: 'Colours of genre' })
    .getByRole('listitem')
    .allInnerTexts();
  assert.deepEqual(keys.map((key) => key.trim()).sort(), GENRES);
  const svg = await svgOf(page, 'graph');
  for (const genre of GENRES) assert.ok(svg.includes(`>${genre}<`));
});

const described = (t, header, row) =>
  analyse(t, [
    file('ratings.csv', ratingsText),
    file(
      'titles.csv',
      [header, ...Array.from({ length: 45 }, (_, at) => `film-${at},${row(at)}`)].join('\n'),
    ),
  ]);

/** How many nodes have each colour in a saved graph. */
const dotsByColour = (svg) =>
  [...svg.matchAll(/<g fill="#\w+" stroke="#ffffff"[^>]*>(.*?)<\/g>/g)].map(
    ([, dots]) => circlesOf(dots).length,
  );

test('every value of a node counts, and one can be picked out', async (t) => {
  const page = await described(t, 'item,title,genre', (at) => `Title ${at},Drama${at < 10 ? '|Noir' : ''}`);
  await page.getByLabel('Colour by').selectOption('genre');
  await page.getByText('shows the rarest').waitFor();
  assert.deepEqual(dotsByColour(await svgOf(page, 'graph')).sort(), [10, 35]);
  await page.getByLabel('Pick out').selectOption('Drama');
  assert.deepEqual(dotsByColour(await svgOf(page, 'graph')), [45]);
});

test('a number colours the graph along a colour bar', async (t) => {
  const page = await described(t, 'item,title,score', (at) => `Title ${at},${(at % 3) * 0.4 - 0.4}`);
  await page.getByLabel('Colour by').selectOption('score');
  await page.getByRole('img', { name: 'The colour bar of score' }).waitFor();
  const svg = await svgOf(page, 'graph');
  assert.deepEqual(dotsByColour(svg), [15, 15, 15]);
  for (const words of ['score', '−0.4', '0', '0.4']) assert.ok(svg.includes(`>${words}<`), words);
  await screenshot(page, 'colour-by-number');
});

test('search ignores accents and punctuation, and puts titles before ids', async (t) => {
  const titles = { 1: 'Léon', 2: "Schindler's List", 3: 'Film-40: The Sequel', 4: 'Napoleon' };
  const page = await described(t, 'item,title', (at) => titles[at] ?? `Title ${at}`);
  for (const [typed, ...found] of [
    ['leon', 'Léon', 'Napoleon'],
    ['schindler’s', "Schindler's List"],
    ['film-40', 'Film-40: The Sequel', 'Title 40'],
  ]) {
    await page.getByRole('combobox', { name: /^Find/ }).fill(typed);
    await eventually(async () => {
      const options = await page.getByRole('listbox').getByRole('option').allInnerTexts();
      assert.deepEqual(
        options.map((option) => option.replace(/ film-\d+$/, '')),
        found,
      );
    });
  }
});

const firstTwo = async (page) => circlesOf(await svgOf(page, 'graph')).slice(0, 2);
const apart = ([one, other]) => Math.hypot(one.x - other.x, one.y - other.y);

test('the graph pans, zooms, and names the node under the pointer', async (t) => {
  const page = await study(t);
  const surface = page.getByRole('application');
  const box = await surface.boundingBox();
  const [a, b] = await firstTwo(page);
  await surface.hover({ position: a });
  const name = await page.locator('.tooltip strong').innerText();
  await surface.click({ position: a });
  await details(page).getByRole('heading', { name, exact: true }).waitFor();
  await button(page, 'All communities').click();

  await page.mouse.move(box.x + 20, box.y + 20);
  await page.mouse.down();
  await page.mouse.move(box.x + 60, box.y + 50, { steps: 3 });
  await page.mouse.up();
  const [dragged] = await firstTwo(page);
  assert.deepEqual([dragged.x - a.x, dragged.y - a.y].map(Math.round), [40, 30]);

  await show(page, 'Tables');
  await show(page, 'Graph');
  assert.deepEqual((await firstTwo(page))[0], dragged);

  await button(page, 'Zoom in').click();
  assert.ok(apart(await firstTwo(page)) > 1.5 * apart([a, b]));
  await button(page, 'Show everything').click();
  assert.deepEqual(await firstTwo(page), [a, b]);
});

test('two fingers zoom the graph', async (t) => {
  const page = await study(t, { hasTouch: true });
  const { x, y } = await page.getByRole('application').boundingBox();
  const before = apart(await firstTwo(page));
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...offsets) =>
    browser.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: offsets.map((offset, id) => ({ id, x: x + 300 + offset, y: y + 300 })),
    });
  await touch('touchStart', -100, 100);
  await touch('touchMove', -110, 110);
  await touch('touchMove', -120, 120);
  await touch('touchEnd');
  assert.ok(Math.abs(apart(await firstTwo(page)) / before - 1.2) < 0.02);
});

test('a crowded graph says how many of its links are drawn', async (t) => {
  const page = await analyse(t, [file('crowd.csv', planted({ items: 520, groups: 2 }))]);
  const links = await linkCount(page);
  assert.ok(links > 50_000);
  await page.getByText(`the strongest 50,000 of ${links.toLocaleString('en')} links`).waitFor();

  const view = await show(page, 'Tables');
  await view.locator('tbody tr').first().waitFor();
  await view.getByRole('region', { name: 'Links' }).press('End');
  await view.locator(`[aria-rowindex="${links + 1}"]`).waitFor();
  assert.ok((await cellsOf(view)).length < 30);
});

for (const painter of ['webgl', '2d']) {
  test(`the ${painter} canvas has each node where the saved figure has it`, async (t) => {
    const withoutWebgl = () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind.startsWith('webgl') ? null : getContext.call(this, kind, options);
      };
    };
    const page = await study(t, { prepare: (page) => painter === '2d' && page.addInitScript(withoutWebgl) });
    await still(page);
    const canvas = page.getByTestId('graph');
    assert.equal(await canvas.getAttribute('data-painter'), painter);
    const nodes = circlesOf(await svgOf(page, 'graph')).slice(0, 45);
    const pixels = await canvas.evaluate((canvas, nodes) => {
      const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      pen.drawImage(canvas, 0, 0);
      return [{ x: 1, y: 1 }, ...nodes].map(({ x, y }) => pen.getImageData(x, y, 1, 1).data[3]);
    }, nodes);
    assert.deepEqual(pixels, [0, ...nodes.map(() => 255)]);
    await screenshot(page, `graph-${painter}`);
  });
}

test('the graph comes back if WebGL is lost', async (t) => {
  const page = await study(t);
  await page
    .getByTestId('graph')
    .evaluate((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
  await page.locator('[data-painter="2d"][aria-busy=false]').waitFor();
});
