import assert from 'node:assert/strict';
import test from 'node:test';
import { assertAccessible, choose, file, open, screenshot, settle, show } from './harness.js';
import { button, circlesOf, find, still, study, svgOf } from './study.js';

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const SCREENS = { 'desktop-light': {}, 'desktop-dark': { colorScheme: 'dark' }, 'phone-light': PHONE };

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`every view passes axe and fits the screen: ${screen}`, async (t) => {
    async function inspect(page, name) {
      await still(page);
      await screenshot(page, `${screen}-${name}`);
      await assertAccessible(page);
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        page.viewportSize().width,
        name,
      );
      // The Data tab shows the user's own table, which may be any width.
      const cut = await page
        .locator('.view:not(.data) :is(.scrolls, .long-table)')
        .evaluateAll((tables) => tables.filter((table) => table.scrollWidth > table.clientWidth).length);
      assert.equal(cut, 0, `a table of ${name} runs off the screen`);
    }
    const first = await open(t, options);
    await button(first, /^Films/).waitFor();
    await inspect(first, 'welcome');
    await choose(first, file('empty.csv', ''));
    await settle(first, 'error');
    await inspect(first, 'problem');

    const page = await study(t, options);
    await inspect(page, 'graph');
    await button(page, /^1 · /).click();
    await inspect(page, 'community');
    await find(page, 'Title 7');
    await page.locator('.ratio').first().waitFor();
    await inspect(page, 'node');
    await page.locator('.ratio').first().click();
    if (options.isMobile) await button(page, /^Settings/).click();
    await page.getByText('More settings').click();
    await inspect(page, 'link');
    for (const [name, last] of Object.entries({
      Heatmaps: 'canvas',
      Tables: 'td',
      'Model check': 'canvas',
      Predictions: 'td',
      Data: 'td',
      Export: 'pre',
    })) {
      await (await show(page, name)).locator(last).first().waitFor();
      await inspect(page, name.toLowerCase().replace(' ', '-'));
    }
  });
}

test('on a phone, a tap shows a cell’s details within the screen', async (t) => {
  const view = await show(await study(t, PHONE), 'Heatmaps');
  await view.getByRole('application').tap();
  await view.getByText('No rating').waitFor();
  const [note, picture] = await Promise.all(
    ['.tooltip', '.surface'].map((part) => view.locator(part).boundingBox()),
  );
  assert.ok(note.x >= 0 && note.x + note.width <= picture.width);
  assert.ok(note.y >= picture.y && note.y + note.height <= picture.y + picture.height + 1);
});

test('the colours follow the system until the user chooses, and figures follow the page', async (t) => {
  const page = await study(t, { colorScheme: 'dark' });
  const paper = async () => (await svgOf(page, 'graph')).match(/<path [^>]*fill="(.*?)"/)[1];
  assert.equal(await paper(), '#14171c');
  await button(page, 'Dark colours').click();
  assert.equal(await paper(), '#ffffff');
  assert.equal(
    await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
    'rgb(255, 255, 255)',
  );
});

test('a study can be done by keyboard alone', async (t) => {
  const page = await open(t);
  const { keyboard } = page;
  async function tabTo(target, key = 'Tab') {
    await target.waitFor();
    for (
      let presses = 0;
      !(await target.evaluate((element) => element === document.activeElement));
      presses++
    ) {
      assert.ok(presses < 60, `the keyboard does not reach ${target}`);
      await keyboard.press(key);
    }
  }
  await tabTo(button(page, /^Personality/));
  await keyboard.press('Enter');
  await settle(page);

  const [before] = circlesOf(await svgOf(page, 'graph'));
  await tabTo(page.getByRole('application'), 'Shift+Tab');
  await keyboard.press('ArrowLeft');
  assert.ok(circlesOf(await svgOf(page, 'graph'))[0].x > before.x);

  await tabTo(button(page, /^1 · /));
  await keyboard.press('Enter');
  await tabTo(page.getByRole('list', { name: 'Members' }).getByRole('button').first());
  await keyboard.press('Enter');
  await tabTo(page.locator('.ratio').first());
  await keyboard.press('Enter');
  await page.getByRole('heading', { name: /^The evidence for/ }).waitFor();

  await tabTo(page.getByRole('combobox', { name: /^Find/ }), 'Shift+Tab');
  await keyboard.type('e');
  const second = await page
    .getByRole('listbox')
    .getByRole('option')
    .nth(1)
    .evaluate((option) => option.firstChild.textContent);
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await page.getByRole('heading', { name: second }).waitFor();

  await tabTo(page.getByRole('tab', { name: 'Graph' }), 'Shift+Tab');
  await keyboard.press('ArrowRight');
  await tabTo(page.getByRole('application', { name: /heatmap/ }));
  await keyboard.press('+');
  await page.locator('.tooltip').getByText('No rating').waitFor();
});
