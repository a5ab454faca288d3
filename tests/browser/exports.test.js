import assert from 'node:assert/strict';
import test from 'node:test';
import { planted } from './data.js';
import { download, file, linkCount, screenshot, settle, show } from './harness.js';
import { analyse, button, ratings, rowsOf, still, study, svgOf } from './study.js';

/** The text of each element called `tag`, if the browser can read `xml`. */
const parsed = (page, xml, tag) =>
  page.evaluate(
    ([xml, tag]) => {
      const tree = new DOMParser().parseFromString(xml, 'application/xml');
      return tree.querySelector('parsererror')
        ? null
        : [...tree.querySelectorAll(tag)].map((one) => one.textContent);
    },
    [String(xml), tag],
  );

test('each file holds the result on show', async (t) => {
  const page = await study(t);
  const links = await linkCount(page);
  await button(page, /^1 · /).click();
  await page.getByLabel('Name this community').fill('Matinee');
  const view = await show(page, 'Export');
  const saved = async (name) => String((await download(button(view, new RegExp(`^${name}`)))).bytes);

  assert.equal(rowsOf(await saved('Links')).length, links);
  assert.equal((await saved('Items')).match(/Matinee/g).length, 15);
  assert.ok(rowsOf(await saved('Multipliers')).length >= 300 + 45);
  assert.equal(rowsOf(await saved('Probabilities')).length, 300 * 45);
  for (const format of ['GraphML', 'GEXF'])
    assert.equal((await parsed(page, await saved(format), 'edge')).length, links);
  assert.match(await view.locator('blockquote').innerText(), new RegExp(`${links}\\b`));
  assert.match(await view.locator('blockquote').innerText(), /Becatti/);
  assert.match(await view.locator('pre').innerText(), /^biscm analyze ratings\.csv .*titles\.csv/);
  await screenshot(page, 'export');
});

test('saved settings bring a run back', async (t) => {
  const page = await study(t);
  const links = await linkCount(page);
  const view = await show(page, 'Export');
  const { name, bytes } = await download(button(view, 'Save the settings'));
  await page.getByRole('radio', { name: 'Users' }).check();
  await settle(page);
  assert.notEqual(await linkCount(page), links);
  await view.getByLabel('Load settings').setInputFiles(file(name, bytes));
  await settle(page);
  assert.equal(await linkCount(page), links);
});

test('random networks are seeded, and about as large as the data', async (t) => {
  const view = await show(await study(t), 'Export');
  const draw = async () => String((await download(button(view, 'Save this draw'))).bytes);
  const [first, second] = [await draw(), await draw()];
  await view.getByLabel('Draw number').fill('1');
  assert.notEqual(first, second);
  assert.equal(await draw(), first);
  assert.ok(Math.abs(rowsOf(first).length / ratings.length - 1) < 0.1);
});

test('the PNG and the SVG of each figure match the screen', async (t) => {
  const page = await study(t);
  for (const [tab, name, picture] of [
    ['Graph', 'graph', '.surface'],
    ['Heatmaps', 'heatmap', '.surface'],
    ['Model check', 'checkerboards', '.chart:last-child canvas'],
  ]) {
    await show(page, tab);
    await still(page);
    const svg = await svgOf(page, name);
    const { bytes: png } = await download(button(page, `Save the ${name} as PNG`));
    assert.ok(png.readUInt32BE(16) >= 2400, 'the width of the PNG');
    const screen = await page.locator(picture).screenshot({ style: '.zoom { display: none }' });
    const sources = [
      ['svg+xml', svg],
      ['png', png],
      ['png', screen],
    ].map(([type, bytes]) => `data:image/${type};base64,${Buffer.from(bytes).toString('base64')}`);
    const gaps = await page.evaluate(async (sources) => {
      const [svg, png, screen] = await Promise.all(
        sources.map(async (src) => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          return image;
        }),
      );
      // Blurred, so that the smoothing of edges doesn't count.
      const pixels = (image, x, y, size) => {
        const pen = new OffscreenCanvas(screen.width, screen.height).getContext('2d');
        pen.filter = 'blur(3px)';
        pen.imageSmoothingQuality = 'high';
        pen.drawImage(image, -x, -y, size.width, size.height);
        return pen.getImageData(10, 10, screen.width - 20, screen.height - 20).data;
      };
      const seen = pixels(screen, 0, 0, screen);
      const gap = (other) => seen.reduce((sum, value, at) => sum + Math.abs(value - other(at)), 0);
      const blank = gap(() => 255);
      // A title and a colour bar may stand above the picture.
      return [svg, png].map((image) =>
        Math.min(
          ...[12, 74].map((top) => {
            const saved = pixels(image, 12, top, svg);
            return gap((at) => saved[at]) / blank;
          }),
        ),
      );
    }, sources);
    for (const gap of gaps)
      assert.ok(gap < 0.15, `the ${name} is ${gap} of the way from the screen to a blank`);
  }
});

test('names that hold markup stay text on the page and in figures', async (t) => {
  const item = (at) => `<b id="x">&\u0001${at}</b>`;
  const page = await analyse(t, [file('odd.csv', planted({ item }))]);
  for (const [tab, name] of [
    ['Graph', 'graph'],
    ['Heatmaps', 'heatmap'],
  ]) {
    await show(page, tab);
    const texts = await parsed(page, await svgOf(page, name), 'text');
    assert.ok(texts.some((words) => /^<b id="x">&.?\d+<\/b>$/.test(words)));
    assert.equal(await page.locator('#x').count(), 0);
  }
});
