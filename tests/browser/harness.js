// The built site on loopback, in the system's Chromium. Any file here runs alone: `node --test FILE`.
import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after } from 'node:test';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { findChromium, root, run } from '../../scripts/programs.js';
import { files, listen } from '../../scripts/server.js';

// `npm test` builds once for all files and sets BISCM_BUILT.
if (!process.env.BISCM_BUILT) run('npx', ['vite', 'build', '--logLevel', 'warn']);

export const dist = join(root, 'dist');
export const site = await listen(files(dist));
export const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ['--enable-unsafe-swiftshader', '--disable-quic'],
});
after(async () => {
  await browser.close();
  site.close();
});

/**
 * Opens the site in a fresh profile that closes with the test `t`, which fails on any uncaught error in the page.
 * `url` is relative to the site, `prepare(page)` runs before loading, and other options go to `newContext`.
 */
export async function open(t, { url = '', prepare, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    serviceWorkers: 'block',
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const errors = [];
  context.on('weberror', (event) => errors.push(event.error().message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, [], 'uncaught errors in the page');
  });
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(new URL(url, site.url).href);
  return page;
}

/** A file to hand to `choose`, from text or bytes. */
export const file = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

/** Gives the page's ratings input one or more files: paths, or values of `file`. */
export const choose = (page, ...chosen) => page.locator('input[type=file]').first().setInputFiles(chosen);

/** Waits until the page is neither idle nor running, and checks that it has come to `expected`. */
export async function settle(page, expected = 'done') {
  const body = page.locator('body[data-state]:not([data-state=idle], [data-state=running])');
  await body.waitFor({ state: 'attached' });
  const state = await body.getAttribute('data-state');
  if (state !== expected)
    assert.fail(`the page is "${state}", not "${expected}":\n${await body.innerText()}`);
}

/** Opens the tab called `name`, and returns its view. */
export async function show(page, name) {
  await page.getByRole('tab', { name }).click();
  return page.getByRole('tabpanel', { name });
}

/** The number of validated links that the page shows. */
export const linkCount = async (page) =>
  Number((await page.getByTestId('link-count').innerText()).replace(/\D/g, ''));

/** Clicks `control`, and returns the name and bytes of the file that it saves. */
export async function download(control) {
  // Chromium drops a page's downloads past ten in one second.
  await control.page().waitForTimeout(110);
  const [saved] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return { name: saved.suggestedFilename(), bytes: await readFile(await saved.path()) };
}

/** Fails if axe finds a violation in the page as it stands. */
export async function assertAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' | ')}`),
    [],
  );
}

/** Writes target/screenshots/NAME.png, for a person to look at. */
export async function screenshot(page, name) {
  const folder = join(root, 'target', 'screenshots');
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`) });
}
