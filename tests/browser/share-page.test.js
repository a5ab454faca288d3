// The result saved as one HTML file.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planted } from './data.js';
import {
  assertAccessible,
  choose,
  download,
  file,
  linkCount,
  open,
  screenshot,
  settle,
  show,
} from './harness.js';
import { onDisk, unpack } from './saved.js';

const USER = /person-\d/;

async function analysed(t, csv = planted()) {
  const page = await open(t);
  await choose(page, file('ratings.csv', csv));
  await settle(page);
  return page;
}

const save = (page) => download(page.getByTestId('save-page'));

/** Opens a saved page from disk with the network off, and fails if it asks for anything. */
async function reopen(t, bytes, state) {
  const url = onDisk(t, bytes);
  const requests = [];
  t.after(() =>
    assert.deepEqual(
      requests.filter((asked) => !/^(blob|data):/.test(asked)),
      [url],
    ),
  );
  const prepare = (page) => page.context().on('request', (request) => requests.push(request.url()));
  const page = await open(t, { url, offline: true, prepare });
  await settle(page, state);
  return page;
}

test('a saved page opens offline with the graph, heatmaps and summary, and saves again', async (t) => {
  const page = await analysed(t);
  const { name, bytes } = await save(page);
  assert.equal(name, 'ratings-biscm.html');

  const copy = await reopen(t, bytes);
  assert.equal(await linkCount(copy), await linkCount(page));
  await copy.locator('canvas').first().waitFor();
  await copy.getByText('modularity').first().waitFor();
  await screenshot(copy, 'saved-page');
  await assertAccessible(copy);
  await show(copy, 'Heatmaps');
  await copy.locator('canvas').first().waitFor();

  const second = await reopen(t, (await save(copy)).bytes);
  assert.equal(await linkCount(second), await linkCount(page));
});

test('by default it names no user, whatever the model or the file', async (t) => {
  const page = await analysed(t, `Survey by person-1\n\n${planted()}person-2,film-0,5\nperson-999,film-1,\n`);
  for (const meaning of ['Shared audience', 'Shared opinion']) {
    await page.getByLabel(meaning).check();
    await page.locator('[role=tabpanel][aria-busy=false]').waitFor();
    const { bytes } = await save(page);
    const { snapshot, notes } = unpack(bytes);
    assert.match(snapshot.toString('latin1'), /film-\d/);
    for (const part of [bytes, snapshot, notes]) assert.doesNotMatch(part.toString('latin1'), USER);
    const copy = await reopen(t, bytes);
    assert.equal(await linkCount(copy), await linkCount(page));
    assert.equal(await copy.getByRole('tab', { name: 'Predictions' }).count(), 0);
    await (await show(copy, 'Heatmaps')).getByText('averaged over blocks').waitFor();
  }
});

test('the ratings go in only by choice, and never with the one-click button', async (t) => {
  const page = await analysed(t);
  await page.getByRole('button', { name: 'Share', exact: true }).click();
  await page.getByLabel('Include each user’s id and ratings').check();
  await assertAccessible(page);
  const chosen = await download(page.getByRole('button', { name: 'Save the page with ratings' }));
  assert.match(unpack(chosen.bytes).snapshot.toString('latin1'), USER);
  await page.getByRole('button', { name: 'Close' }).click();
  assert.doesNotMatch(unpack((await save(page)).bytes).snapshot.toString('latin1'), USER);

  const copy = await reopen(t, chosen.bytes);
  assert.doesNotMatch(unpack((await save(copy)).bytes).snapshot.toString('latin1'), USER);
});

test('names that hold markup stay text', async (t) => {
  const name = (i) => `</script><!--<img src=x onerror="document.title='run'">${i}`;
  const { bytes } = await save(await analysed(t, planted({ item: name })));
  const copy = await reopen(t, bytes);
  await copy.getByText('</script><!--<img src=x').first().waitFor();
  assert.equal(await copy.locator('img[src=x]').count(), 0);
  assert.notEqual(await copy.title(), 'run');
});

test('a page that was cut short says so', async (t) => {
  const { bytes } = await save(await analysed(t));
  const copy = await reopen(t, bytes.subarray(0, -1000), 'error');
  assert.match(await copy.getByRole('alert').innerText(), /damaged, or was cut short/);
});

test('the film example keeps its view and its credit, in under 3 MB', async (t) => {
  const page = await open(t, { url: '#example=films&v=1' });
  await settle(page);
  await show(page, 'Heatmaps');
  const { bytes } = await save(page);
  assert.ok(bytes.length < 3e6, `${bytes.length} bytes`);
  const copy = await reopen(t, bytes);
  await copy.getByText('Data: MovieLens').waitFor();
  await copy.getByText('A saved result: Films').waitFor();
  const notices = String((await download(copy.getByRole('button', { name: 'Licences' }))).bytes);
  for (const library of [/preact/, /serde/]) assert.match(notices, library);
  await copy.getByRole('tabpanel', { name: 'Heatmaps' }).getByText('averaged over blocks').waitFor();
  await screenshot(copy, 'saved-heatmap');
});
