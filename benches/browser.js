// Times the engine alone, in a new Chromium for each measurement.
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { findChromium, root } from '../scripts/programs.js';
import { files, listen } from '../scripts/server.js';
import { peakMemory } from './command.js';

export const folder = join(root, 'target', 'bench', 'site');

/** Builds the site, and a bare page around the engine. */
export async function prepare() {
  await build({ root, logLevel: 'warn', build: { outDir: folder } });
  await build({
    root: join(root, 'benches'),
    base: './',
    configFile: false,
    logLevel: 'error',
    worker: { format: 'es' },
    build: { outDir: join(folder, 'engine') },
  });
}

/** The figures that `measure` takes on a freshly opened page, and the peak memory of its process. */
export async function inPage(address, measure) {
  const site = await listen(files(folder));
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--enable-unsafe-swiftshader'],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(20_000);
    await page.goto(site.url + address);
    // Half a second is less than a person needs to find their file.
    await page.waitForTimeout(Number(process.env.PAUSE ?? 500));
    const figures = await measure(page);
    const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
    const tabs = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => peakMemory(id) ?? 0);
    return { ...figures, 'resident MB': Math.max(...tabs) || undefined };
  } finally {
    await browser.close();
    site.close();
  }
}

const onEngine =
  (suite) =>
  (path, { threads, settings }) =>
    inPage(`engine/?${new URLSearchParams({ suite, threads })}`, async (page) => {
      await page.locator('input').setInputFiles(path);
      return page.evaluate((given) => measure(given), settings);
    });

export const stages = onEngine('stages');
export const features = onEngine('features');
