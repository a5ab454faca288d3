// Firefox, driven through WebDriver BiDi, since Playwright drives only its own patched build.
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../../scripts/programs.js';
import { scratch } from '../node/scratch.js';

/** A Firefox tab that closes with the test `t`, and the few steps that the tests take in it. */
export async function firefox(t) {
  const downloads = scratch(t);
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: {
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'browser.download.alwaysOpenPanel': false,
    },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));

  /** Clicks the button whose text matches `name`, once there is one. */
  async function press(name) {
    const find = (source) =>
      [...document.querySelectorAll('button')].find(
        (button) => !button.disabled && new RegExp(source).test(button.textContent),
      );
    await (await page.waitForFunction(find, {}, name.source)).click();
  }

  /** Waits for the graph, and returns its number of links. */
  async function links() {
    await page.waitForSelector('body[data-state=done]');
    return Number(await page.$eval('[data-testid=link-count]', (count) => count.textContent));
  }

  /** Presses a button, and returns the bytes of the file that it saves. */
  async function download(name) {
    await press(name);
    for (let tries = 0; tries < 600; tries++) {
      await sleep(100);
      // An empty file holds the name while a .part file fills.
      const paths = readdirSync(downloads).map((file) => join(downloads, file));
      if (paths.length !== 1 || paths[0].endsWith('.part') || statSync(paths[0]).size === 0) continue;
      const bytes = readFileSync(paths[0]);
      rmSync(paths[0]);
      return bytes;
    }
    throw new Error(`"${name}" saved nothing`);
  }

  return { page, errors, press, links, download };
}
