// The built site on a plain static host.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { files, listen } from '../../scripts/server.js';
import { snippet } from '../node/docs.js';
import { scratch } from '../node/scratch.js';
import { planted } from './data.js';
import { exported } from './exports.js';
import { choose, dist, download, file, linkCount, open, settle, show } from './harness.js';

/** A copy of the site under a sub-path of its own server, which records what it is asked for. */
async function host(t) {
  const top = scratch(t);
  const folder = join(top, 'lab', 'tools');
  cpSync(dist, folder, { recursive: true });
  const serve = files(top);
  const asked = [];
  const server = { answer: serve };
  const { url, close } = await listen((request, response) => {
    asked.push(request.url);
    server.answer(request, response);
  });
  t.after(close);
  const edit = (name, change) =>
    writeFileSync(join(folder, name), change(readFileSync(join(folder, name), 'utf8')));
  return { url: `${url}lab/tools/`, folder, asked, close, edit, server };
}

const installed = (page) => page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));

async function analyse(page) {
  await choose(page, file('ratings.csv', planted()));
  await settle(page);
}

test('from a sub-path, it works offline after one visit, with the examples that were opened', async (t) => {
  const site = await host(t);
  const page = await open(t, { url: `${site.url}#example=personality&v=1`, serviceWorkers: 'allow' });
  await settle(page);
  await installed(page);
  assert.deepEqual(
    site.asked.filter((path) => !path.startsWith('/lab/tools/')),
    [],
  );

  site.close();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.reload();
  await settle(page);
  assert.equal(await linkCount(page), 41);
  await page.getByText('offline copy of its data').waitFor();
  await page.goto(site.url);
  await analyse(page);
  assert.ok((await download(page.getByTestId('save-page'))).bytes.length > 0);
});

test('a host that fails or hangs gives the offline copy, and a file that it deleted an error', async (t) => {
  const site = await host(t);
  const page = await open(t, { url: `${site.url}#example=personality&v=2`, serviceWorkers: 'allow' });
  await settle(page);
  await installed(page);
  const [links, serve] = [await linkCount(page), site.server.answer];
  const label = page.getByText('offline copy of its data');
  assert.equal(await label.count(), 0);

  for (const answer of [(_, response) => response.writeHead(503).end(), () => {}]) {
    site.server.answer = answer;
    await page.reload();
    await settle(page);
    await label.waitFor();
    assert.equal(await linkCount(page), links);
  }

  site.server.answer = serve;
  rmSync(join(site.folder, 'examples', 'personality.csv.gz'));
  await page.reload();
  await settle(page, 'error');
  await page.getByRole('alert').getByText('answered 404').waitFor();
  site.close();
  await page.reload();
  await settle(page, 'error');
});

test('a new version shows on the very next visit, and replaces the offline copy', async (t) => {
  const site = await host(t);
  const page = await open(t, { url: site.url, serviceWorkers: 'allow' });
  await installed(page);
  await page.reload();

  site.edit('index.html', (html) => html.replace(/<title>.*<\/title>/, '<title>Second</title>'));
  site.edit('service-worker.js', (script) => script.replace('"version":"', '"version":"second'));
  await page.reload();
  assert.equal(await page.title(), 'Second');

  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
    const older = (key) => key.includes(location.origin) && !key.includes('second');
    while ((await caches.keys()).some(older)) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  site.close();
  await page.reload();
  assert.equal(await page.title(), 'Second');
});

test('a host opens with its own data, by the examples.json in the manual', async (t) => {
  const site = await host(t);
  const catalogue = snippet('docs/sharing.md', 'json');
  const [example] = JSON.parse(catalogue).examples;
  writeFileSync(join(site.folder, 'examples.json'), catalogue);
  writeFileSync(join(site.folder, example.file), planted());
  writeFileSync(join(site.folder, example.labels), 'id,name\nfilm-0,First\nfilm-1,Second\n');
  const page = await open(t, { url: site.url });
  await settle(page);
  assert.ok((await linkCount(page)) > 0);

  await page.getByRole('banner').getByText(example.title).waitFor();
  await page.getByText(example.credit).waitFor();
  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('button', { name: example.title }).waitFor();

  site.edit('examples.json', (json) => json.replace(',', ''));
  await page.reload();
  await settle(page, 'error');
  await page.getByRole('alert').getByText('examples.json has a mistake').waitFor();
  await analyse(page);
});

test('an examples.json of format 1 opens its examples as the paper’s method', async (t) => {
  const site = await host(t);
  cpSync(new URL('../formats/examples-1.json', import.meta.url), join(site.folder, 'examples.json'));
  const page = await open(t, { url: site.url });
  await page.getByRole('button', { name: 'US Senate' }).click();
  await settle(page);
  const { method, settings } = JSON.parse(await exported(page, 'summary.json'));
  assert.deepEqual([method, settings.layer], ['paper', 'users']);
});

test('an analysis, its views and a saved page send no request anywhere', async (t) => {
  const site = await host(t);
  const page = await open(t, { url: site.url });
  await page.waitForLoadState('networkidle');
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  site.asked.length = 0;

  await analyse(page);
  for (const view of ['Heatmaps', 'Tables', 'Model check', 'Predictions', 'Data', 'Export'])
    await show(page, view);
  await download(page.getByTestId('save-page'));
  assert.deepEqual(
    requests.filter((url) => !/^(blob|data):/.test(url)),
    [],
  );
  assert.deepEqual(site.asked, []);
});

test('the policy keeps the page and its workers from other sites, and from inline scripts', async (t) => {
  const other = await host(t);
  const page = await open(t);
  await analyse(page);
  const send = (url) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'sent',
      () => 'refused',
    );
  assert.ok(page.workers().length > 0);
  for (const place of [page, ...page.workers()])
    assert.equal(await place.evaluate(send, other.url), 'refused');
  assert.deepEqual(other.asked, []);
  await assert.rejects(page.addScriptTag({ content: 'document.title = "run"' }), /Content Security Policy/);
});

test('the first visit downloads under 1 MB, gzipped', async (t) => {
  const site = await host(t);
  const page = await open(t, { url: site.url, serviceWorkers: 'allow' });
  await installed(page);
  await analyse(page);
  const names = site.asked.map((path) => path.replace('/lab/tools/', '') || 'index.html');
  const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(join(dist, name))).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 1e6, `${bytes} bytes in ${names}`);
});

test('the module is compiled and the workers are up before a file is chosen', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const { compile } = WebAssembly;
      WebAssembly.compile = (bytes) =>
        compile(bytes).finally(() => Object.assign(window, { compiled: true }));
    });
  const page = await open(t, { prepare });
  await page.waitForFunction(() => window.compiled);
  if (page.workers().length === 0) await page.waitForEvent('worker');
  assert.equal(await page.locator('body').getAttribute('data-state'), 'idle');
});

for (const missing of ['WebAssembly', 'CompressionStream']) {
  test(`a browser without ${missing} gets a plain message`, async (t) => {
    const prepare = (page) => page.addInitScript((name) => delete window[name], missing);
    const page = await open(t, { url: 'about:blank', prepare });
    // The page stops loading, so there is no load event to wait for.
    await page.goto((await host(t)).url, { waitUntil: 'commit' });
    await settle(page, 'error');
    assert.match(await page.locator('body').innerText(), /^This browser cannot run biscm/);
  });
}
