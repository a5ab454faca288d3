// Links whose fragment holds the data's address, the settings and the view.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { listen } from '../../scripts/server.js';
import { planted } from './data.js';
import { exported } from './exports.js';
import { assertAccessible, choose, file, linkCount, open, screenshot, settle, show } from './harness.js';

const fragment = (fields) => `#${new URLSearchParams({ ...fields, v: fields.v ?? 2 })}`;
/** The link that the Share dialog gives, once `fill` has typed any addresses. */
async function linkOf(page, fill) {
  await page.getByRole('button', { name: 'Share', exact: true }).click();
  await fill?.();
  const link = await page.getByLabel('The link', { exact: true }).inputValue();
  await page.getByRole('button', { name: 'Close' }).click();
  return link;
}
const agree = (page) => page.getByRole('button', { name: 'Download and open it' }).click();

/** Another site, on its own port, that records what it is asked for. */
async function otherSite(t) {
  const asked = [];
  const { url, close } = await listen((request, response) => {
    asked.push(request);
    if (request.url !== '/private.csv') response.setHeader('Access-Control-Allow-Origin', '*');
    response.statusCode = request.url === '/gone.csv' ? 404 : 200;
    response.end(planted());
  });
  t.after(close);
  return { url, host: new URL(url).host, asked };
}

test('a link to an example brings back its settings and view', async (t) => {
  const usual = await open(t, { url: fragment({ example: 'senate' }) });
  await settle(usual);
  const strict = await open(t, {
    url: fragment({ example: 'senate', settings: '{"format":1,"layer":"users","alpha":1e-30}' }),
  });
  await settle(strict);
  assert.ok((await linkCount(strict)) < (await linkCount(usual)));

  await show(strict, 'Tables');
  await show(strict, 'Export');
  const link = await linkOf(strict);
  const copy = await open(t, { url: link });
  await settle(copy);
  assert.equal(await linkCount(copy), await linkCount(strict));
  await copy.getByRole('tabpanel', { name: 'Tables' }).waitFor();
  await strict.waitForURL(link);
});

test('a stored link of format 1 opens whole', async (t) => {
  const stored = readFileSync(new URL('../formats/link-1.txt', import.meta.url), 'utf8').trim();
  const page = await open(t, { url: stored });
  await settle(page);
  await page.getByRole('heading', { name: 'Get angry easily' }).waitFor();
  assert.equal(await linkCount(page), 30);
  const again = new URL(await linkOf(page)).hash;
  const part = (hash, name) => JSON.parse(new URLSearchParams(hash.slice(1)).get(name));
  const { format, import: _, ...settings } = part(stored, 'settings');
  for (const [key, value] of Object.entries(settings))
    assert.deepEqual(part(again, 'settings')[key], value, key);
  for (const key of ['tab', 'node', 'heatmap', 'heatmap_order'])
    assert.equal(part(again, 'view')[key], part(stored, 'view')[key]);
  assert.deepEqual(
    part(again, 'view').named_members.map(({ name }) => name),
    ['A name of mine'],
  );
});

test('a link of format 1 opens as the paper’s method, with or without settings', async (t) => {
  const settingsOf = async (fields) => {
    const page = await open(t, { url: fragment({ example: 'senate', ...fields }) });
    await settle(page);
    const { method, settings } = JSON.parse(await exported(page, 'summary.json'));
    return [method, settings.layer, settings.opposed];
  };
  assert.deepEqual(await settingsOf({ v: 1 }), ['paper', 'users', false]);
  const opposing = { v: 1, settings: '{"format":1,"layer":"users"}', view: '{"disagreements":true}' };
  assert.deepEqual(await settingsOf(opposing), ['paper', 'users', true]);
  assert.deepEqual(await settingsOf({ v: 2 }), ['calibrated', 'users', false]);
});

test('the page names another host, and waits for a yes before it fetches from it', async (t) => {
  const other = await otherSite(t);
  const author = await open(t);
  await choose(author, file('ratings.csv', planted()));
  await settle(author);
  const url = await linkOf(author, async () => {
    await author.getByLabel('Address of ratings.csv').fill(`${other.url}ratings.csv`);
    await screenshot(author, 'share');
    await assertAccessible(author);
  });

  const page = await open(t, { url });
  await page.getByText(other.host).waitFor();
  await screenshot(page, 'consent');
  await assertAccessible(page);
  assert.equal(other.asked.length, 0);

  await agree(page);
  await settle(page);
  assert.equal(await linkCount(page), await linkCount(author));
  assert.deepEqual(
    other.asked.map(({ url, headers }) => [url, headers.referer]),
    [['/ratings.csv', undefined]],
  );
  assert.equal(await page.getByText('The data has changed').count(), 0);

  // The yes holds for this tab.
  await page.reload();
  await settle(page);
});

test('declining fetches nothing, and clears the link', async (t) => {
  const other = await otherSite(t);
  const page = await open(t);
  await page.evaluate((hash) => location.assign(hash), fragment({ url: `${other.url}ratings.csv` }));
  await page.getByRole('button', { name: 'No, leave it' }).click();
  await page.waitForURL((url) => url.hash === '');
  assert.equal(other.asked.length, 0);
});

test('a failed download is explained', async (t) => {
  const other = await otherSite(t);
  for (const [name, cause] of [
    ['gone.csv', `${other.host} answered 404`],
    ['private.csv', 'may not let other pages read its files'],
  ]) {
    const page = await open(t, { url: fragment({ url: other.url + name }) });
    await agree(page);
    await settle(page, 'error');
    await page.getByRole('alert').getByText(cause).waitFor();
  }
});

test('a damaged or newer link is refused, and the earlier result stays', async (t) => {
  const page = await open(t, { url: fragment({ example: 'personality' }) });
  await settle(page);
  const links = await linkCount(page);
  for (const [hash, message] of [
    [fragment({ example: 'films', v: 3 }), /newer version/],
    ['#example=films&settings=%7B%22alp', /damaged: its end is missing/],
    [fragment({ example: 'films', view: '{"tab"' }), /damaged: its view/],
    [fragment({ example: 'films', settings: '{"alpha":' }), /settings/],
    [fragment({ example: 'films', settings: '{"format":3}' }), /newer/],
    [fragment({ example: 'nothing' }), /no example called “nothing”/],
    [fragment({ url: 'data:,a,b' }), /not on the web/],
    [fragment({}), /names no data/],
  ]) {
    await page.evaluate((next) => location.assign(next), hash);
    await page.getByRole('alert').getByText(message).waitFor();
    await page.getByRole('button', { name: 'Back to the earlier result' }).click();
    await page.locator('body[data-state=done]').waitFor();
    assert.equal(await linkCount(page), links);
  }
});

test('opening another file takes the link out of the address bar', async (t) => {
  const page = await open(t, { url: fragment({ example: 'personality' }) });
  await settle(page);
  assert.notEqual(new URL(page.url()).hash, '');
  await choose(page, file('ratings.csv', planted()));
  await page.waitForURL((url) => url.hash === '');
});

test('a link says that it cannot bring the user’s own file of names', async (t) => {
  const page = await open(t, { url: fragment({ example: 'personality' }) });
  await settle(page);
  const data = await show(page, 'Data');
  await data
    .locator('input[type=file]')
    .first()
    .setInputFiles(file('mine.csv', 'id,name\nN1,Temper\nN2,Nerves\n'));
  await linkOf(page, () => page.getByText('can’t bring the names in mine.csv').waitFor());
});

test('a link is copied on a plain http host, which has no clipboard API', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      delete Navigator.prototype.clipboard;
      addEventListener('copy', ({ target }) => Object.assign(window, { copied: target.value }));
    });
  const page = await open(t, { url: fragment({ example: 'personality' }), prepare });
  await settle(page);
  const link = await linkOf(page, async () => {
    await page.getByRole('button', { name: 'Copy the link' }).click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
  });
  assert.equal(await page.evaluate(() => window.copied), link);
});
