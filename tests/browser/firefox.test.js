// Firefox gives what Chromium gives.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../node/scratch.js';
import { planted } from './data.js';
import { EXPORTS, exported } from './exports.js';
import { firefox } from './firefox.js';
import { choose, download, linkCount, open, screenshot, settle, site } from './harness.js';
import { onDisk } from './saved.js';

test('in Firefox', async (t) => {
  const ratings = join(scratch(t, { 'ratings.csv': planted() }), 'ratings.csv');
  const chromium = await open(t);
  await choose(chromium, ratings);
  await settle(chromium);
  const fox = await firefox(t);

  await t.test('a file gives the same result and exports', async () => {
    await fox.page.goto(site.url);
    await (await fox.page.waitForSelector('input[type=file]')).uploadFile(ratings);
    assert.equal(await fox.links(), await linkCount(chromium));
    await fox.press(/^Export$/);
    for (const [name, button] of Object.entries(EXPORTS)) {
      assert.ok(String(await fox.download(button)) === (await exported(chromium, name)), name);
    }
  });

  await t.test('figures save as SVG and PNG', async () => {
    for (const view of [/^Graph$/, /^Heatmaps$/]) {
      await fox.press(view);
      assert.match(String(await fox.download(/SVG/)), /<svg /);
      assert.equal((await fox.download(/PNG/)).toString('latin1', 1, 4), 'PNG');
    }
  });

  await t.test('each browser opens the page that the other saved', async (t) => {
    const edges = await exported(chromium, 'edges.csv');
    const fromFirefox = await open(t, {
      url: onDisk(t, await fox.download(/^Save as a page/)),
      offline: true,
    });
    await settle(fromFirefox);
    assert.equal(await exported(fromFirefox, 'edges.csv'), edges);

    await fox.page.goto(onDisk(t, (await download(chromium.getByTestId('save-page'))).bytes));
    assert.equal(await fox.links(), await linkCount(chromium));
    await fox.press(/^Export$/);
    assert.equal(String(await fox.download(EXPORTS['edges.csv'])), edges);
  });

  await t.test('the film example gives the same links and communities', async (t) => {
    const url = `${site.url}#example=films&v=2`;
    const films = await open(t, { url });
    await settle(films);
    await fox.page.goto(url);
    assert.equal(await fox.links(), await linkCount(films));
    await screenshot(fox.page, 'firefox');
    await fox.press(/^Export$/);
    for (const name of ['edges.csv', 'nodes.csv']) {
      assert.ok(String(await fox.download(EXPORTS[name])) === (await exported(films, name)), name);
    }
  });

  assert.deepEqual(fox.errors, []);
});
