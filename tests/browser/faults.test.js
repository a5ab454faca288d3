// The page when things go wrong: no stale or half-made result shows, and the earlier one survives.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/programs.js';
import { planted } from './data.js';
import { exported } from './exports.js';
import { choose, file, linkCount, open, settle, show, site } from './harness.js';

const SMALL = file('small.csv', planted());
const LARGER = file('larger.csv', planted({ users: 600, items: 300, groups: 6 }));
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const alert = (page, text) => page.getByRole('alert').getByText(text).waitFor();

async function analyse(page, ratings) {
  await choose(page, ratings);
  await settle(page);
  return linkCount(page);
}

const edges = (page) => exported(page, 'edges.csv');

/** Holds back all that the workers say, which stops a run part-way on any machine. Returns how to resume. */
async function stall(page) {
  const workers = page.workers();
  const hold = () => {
    const post = MessagePort.prototype.postMessage;
    const held = [];
    MessagePort.prototype.postMessage = function (...message) {
      held.push(() => post.apply(this, message));
    };
    self.resume = () => {
      MessagePort.prototype.postMessage = post;
      for (const send of held) send();
    };
  };
  await Promise.all(workers.map((worker) => worker.evaluate(hold)));
  // The page may have ended these workers by then.
  return () => Promise.allSettled(workers.map((worker) => worker.evaluate(() => self.resume())));
}

/** A page that shows SMALL, stopped part-way through LARGER. */
async function midRun(t) {
  const page = await open(t);
  const count = await analyse(page, SMALL);
  const earlier = await edges(page);
  await show(page, 'Graph');
  const resume = await stall(page);
  await choose(page, LARGER);
  await page.getByRole('button', { name: 'Cancel' }).waitFor();
  async function assertEarlierResult() {
    await page.locator('body[data-state=done]').waitFor();
    assert.equal(await linkCount(page), count);
    assert.equal(await edges(page), earlier);
  }
  return { page, resume, assertEarlierResult };
}

test('Cancel needs no answer from the workers', async (t) => {
  const { page, resume, assertEarlierResult } = await midRun(t);
  await press(page, 'Cancel');
  await settle(page);
  await resume();
  await assertEarlierResult();
});

test('a second file dropped mid-run takes the place of the first', async (t) => {
  const { page, resume, assertEarlierResult } = await midRun(t);
  await choose(page, { ...SMALL, name: 'third.csv' });
  await resume();
  await assertEarlierResult();
  await page.getByText('third.csv').first().waitFor();
});

test('of settings changed faster than results come, the last stand', async (t) => {
  const [page, calm] = [await open(t), await open(t)];
  const set = (on, label) => on.getByRole('radio', { name: label }).check();
  await analyse(page, SMALL);
  const resume = await stall(page);
  for (const label of ['Shared opinion', 'Users', 'Items', 'Shared audience', 'Users'])
    await set(page, label);
  await resume();
  await settle(page);

  await analyse(calm, SMALL);
  await set(calm, 'Users');
  await calm.getByText('300 users').first().waitFor();
  assert.equal(await linkCount(page), await linkCount(calm));
  assert.equal(await edges(page), await edges(calm));
});

test('a worker that dies is reported, and the page carries on', async (t) => {
  const { page, resume, assertEarlierResult } = await midRun(t);
  const crash = () => {
    setTimeout(() => {
      throw new Error('it broke');
    });
  };
  await page.workers()[0].evaluate(crash);
  await settle(page, 'error');
  await alert(page, /worker/);
  await resume();
  await press(page, 'Back to the earlier result');
  await assertEarlierResult();
  assert.equal(await analyse(page, LARGER), await analyse(await open(t), LARGER));
});

test('running out of memory is reported, and the page carries on', async (t) => {
  // 16 MB for each worker.
  const args = ['--js-flags=--wasm-max-mem-pages=256', '--enable-unsafe-swiftshader'];
  const cramped = await chromium.launch({ executablePath: findChromium(), args });
  t.after(() => cramped.close());
  const page = await cramped.newPage();
  await page.goto(site.url);
  await analyse(page, SMALL);
  const earlier = await edges(page);

  await choose(page, file('large.csv', planted({ users: 4000, items: 1000 })));
  await settle(page, 'error');
  await alert(page, /memory/);
  await page.getByText('biscm analyze large.csv').waitFor();
  await press(page, 'Back to the earlier result');
  assert.equal(await edges(page), earlier);
});

for (const [fault, answer] of [
  ['is missing', (route) => route.fulfill({ status: 404 })],
  ['is a page of HTML', (route) => route.fulfill({ body: '<!doctype html>' })],
  ['is out of reach', (route) => route.abort()],
]) {
  test(`a wasm file that ${fault} is reported, and a second try needs no reload`, async (t) => {
    const page = await open(t, { prepare: (page) => page.route('**/*.wasm', answer) });
    await choose(page, SMALL);
    await settle(page, 'error');
    await alert(page, /could not (be )?load/i);
    await page.unroute('**/*.wasm');
    await press(page, 'Try again');
    await settle(page);
    assert.ok((await linkCount(page)) > 0);
  });
}

test('thirty analyses in one tab do not grow its memory', async (t) => {
  const page = await open(t);
  const session = await page.context().newCDPSession(page);
  async function memoryAfter(runs) {
    for (let run = 0; run < runs; run++) await analyse(page, LARGER);
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    return { script: usedSize + backingStorageSize, workers: page.workers().length };
  }
  const [early, late] = [await memoryAfter(5), await memoryAfter(30)];
  t.diagnostic(JSON.stringify({ early, late }));
  assert.equal(late.workers, early.workers);
  // Each result is about a quarter of a megabyte. Compiled code adds a little.
  assert.ok(late.script - early.script < 2e6);
});
