// Times the real page, from a user's action until its outcome is on show.
import { copyFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { folder, inPage } from './browser.js';

/** Runs in the page: resolves `outcome` with the times from the next drop. */
function watchDrop() {
  const figures = { 'longest task': 0 };
  let start;
  for (const type of ['change', 'popstate'])
    addEventListener(type, () => (start ??= performance.now()), true);
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries())
      figures['longest task'] = Math.max(figures['longest task'], duration / 1000);
  }).observe({ type: 'longtask' });
  globalThis.outcome = new Promise((resolve, reject) => {
    new MutationObserver(() => {
      const [count, { state }] = [document.querySelector('[data-testid=link-count]'), document.body.dataset];
      const seconds = (performance.now() - start) / 1000;
      if (count) figures['drop to links'] ??= seconds;
      if (state === 'error' || state === 'question') reject(new Error(document.body.textContent));
      if (state !== 'done') return;
      figures['drop to graph'] ??= seconds;
      figures.links = Number(count.textContent.replace(/\D/g, ''));
      setTimeout(resolve, 500, figures);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
}

/** Gives the page a file, and waits for its graph. */
async function drop(page, path) {
  await page.evaluate(watchDrop);
  await page.locator('input[type=file]').first().setInputFiles(path);
  return page.evaluate(() => outcome);
}

/** The same by a link, which is the one way to give the page settings before its first run. */
function follow(path, settings) {
  copyFileSync(path, join(folder, basename(path)));
  return inPage('', async (page) => {
    await page.evaluate(watchDrop);
    const url = new URL(basename(path), page.url());
    const link = new URLSearchParams({ url, settings: JSON.stringify(settings), v: 2 });
    await page.evaluate((hash) => location.assign(hash), `#${link}`);
    return page.evaluate(() => outcome);
  });
}

/** The real page, from drop to links and to the drawn graph. */
export const stages = (path, { settings }) =>
  settings ? follow(path, settings) : inPage('', (page) => drop(page, path));

/** Runs in the page: the seconds from the next input until a frame is painted with `selector` and without `busy`. */
function watchAnswer([selector, busy]) {
  const painted = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  const input = new Promise((resume) => {
    for (const type of ['mousedown', 'keydown', 'input', 'wheel'])
      addEventListener(type, resume, { once: true, capture: true });
  });
  globalThis.outcome = input.then(async ({ timeStamp }) => {
    do await painted();
    while (!document.querySelector(selector) || document.querySelector(busy));
    return (performance.now() - timeStamp) / 1000;
  });
}

/** What a user does with a finished graph. */
export const features = (path) =>
  inPage('', async (page) => {
    await drop(page, path);
    const timed = async (selector, act, busy = '[aria-busy=true], progress') => {
      await page.waitForTimeout(300);
      await page.evaluate(watchAnswer, [selector, busy]);
      await act();
      return page.evaluate(() => outcome);
    };
    const tab = (name) => page.getByRole('tab', { name }).click();
    const search = () => page.getByRole('combobox', { name: /^Find/ }).fill('1');
    const enter = () => page.keyboard.press('Enter');
    const seconds = {};
    seconds.search = await timed('[role=option]', search);
    seconds.node = await timed('[role=tabpanel] h3', enter);
    await page.locator('canvas').last().hover({ force: true });
    const zoom = () => page.mouse.wheel(0, -200);
    seconds['zoom, first frame'] = await timed('canvas', zoom, 'progress');
    seconds['zoom, last link'] = await timed('canvas', zoom);
    seconds['heatmap liked'] = await timed('canvas', () => tab('Heatmaps'));
    seconds['sort links'] = await timed('tbody tr', () => tab('Tables'));
    await tab('Predictions');
    await search();
    await page.locator('[role=option]').first().waitFor();
    seconds['recommend one'] = await timed('tbody details', enter);
    seconds['model check'] = await timed('tbody tr', () => tab('Model check'));
    return seconds;
  });
