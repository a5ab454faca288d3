// The same few steps in Chromium and in Firefox, for tests that run in both.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { firefox } from './firefox.js';
import { download, open, site } from './harness.js';
import { eventually } from './study.js';

const TABS = {
  async Chromium(t) {
    const page = await open(t, { url: 'about:blank' });
    const button = (name) => page.locator('button', { hasText: name }).first();
    return {
      page,
      press: (name) => button(name).click(),
      download: async (name) => (await download(button(name))).bytes,
      upload: (selector, paths) => page.locator(selector).first().setInputFiles(paths),
    };
  },
  async Firefox(t) {
    const { page, press, download, errors } = await firefox(t);
    t.after(() => assert.deepEqual(errors, [], 'uncaught errors in the page'));
    const upload = async (selector, paths) => (await page.waitForSelector(selector)).uploadFile(...paths);
    return { page, press, download, upload };
  },
};

function steps({ page, press, download, upload }) {
  const text = (selector = 'body') =>
    page.evaluate((own) => document.querySelector(own)?.textContent ?? '', selector);

  /** Waits until the page is in `state`, with nothing being computed. */
  const settle = (state = 'done') =>
    eventually(async () => {
      const now = await page.evaluate(async () => {
        await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
        if (window.left || document.querySelector('[aria-busy=true], progress')) return 'busy';
        return document.body.dataset.state;
      });
      if (state === 'any') assert.match(now, /done|error|question/);
      else assert.equal(now, state, await text());
      return now;
    });

  /** Takes a step through the history, and waits until the page has heard of it. */
  async function go(by) {
    await page.evaluate((steps) => {
      window.left = true;
      addEventListener('popstate', () => delete window.left, { once: true });
      setTimeout(() => (steps === 0 ? location.reload() : history.go(steps)));
    }, by);
    await eventually(async () =>
      assert.ok(await page.evaluate(() => !window.left && !!document.querySelector('main'))),
    );
  }

  /** Sets the field whose label starts with `label`, as typing into it and leaving it would. */
  const set = (label, value) =>
    eventually(() =>
      page.evaluate(
        ([label, value]) => {
          const { control } = [...document.querySelectorAll('label')].find((one) =>
            one.textContent.trim().startsWith(label),
          );
          if (value === true) return control.click();
          control.value = value;
          for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
        },
        [label, value],
      ),
    );

  return {
    page,
    press,
    download,
    upload,
    text,
    settle,
    set,
    reload: () => go(0),
    back: () => go(-1),
    forward: () => go(1),
    /** Loads an address, relative to the site, as a new document. */
    async visit(url = '') {
      await page.goto('about:blank');
      await page.goto(new URL(url, site.url).href);
    },
    async choose(...paths) {
      await upload('input[type=file]', paths);
      await eventually(async () => assert.ok((await text('header')).includes(paths[0].split('/').at(-1))));
    },
    sees: (pattern, selector) => eventually(async () => assert.match(await text(selector), pattern)),
    links: async () => Number((await text('[data-testid=link-count]')).replace(/\D/g, '')),
    tab: () => text('[role=tab][aria-selected=true]'),
  };
}

/** Runs each of `cases`, by name, in each browser. */
export function inBothBrowsers(cases) {
  for (const [browser, start] of Object.entries(TABS)) {
    for (const [name, run] of Object.entries(cases))
      test(`in ${browser}, ${name}`, async (t) => run(steps(await start(t)), t));
  }
}
