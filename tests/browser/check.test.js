import assert from 'node:assert/strict';
import test from 'node:test';
import { planted } from './data.js';
import { choose, download, file, linkCount, screenshot, settle, show } from './harness.js';
import { analyse, button, cellsOf, circlesOf, number, ratingsText, rowsOf, study, svgOf } from './study.js';

test('the model check ranks the models and charts each statistic, for either layer', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Model check');
  await view.getByRole('table').first().waitFor();
  const ranking = await cellsOf(view.getByRole('table').first());
  assert.deepEqual(
    ranking.slice(-3).map(([name]) => name.slice(0, 10)),
    ['Not ranked', 'Taste', 'BiCM'],
  );
  const likelihood = Object.fromEntries(ranking.map((cells) => [cells[0], number(cells.at(-1))]));
  // Each of these models keeps all that the next one keeps.
  assert.ok(
    likelihood.BiSCM > likelihood['Partial-items'] && likelihood['Partial-items'] > likelihood.Random,
  );
  assert.notEqual(await view.locator('.verdict').innerText(), '');
  assert.equal(await view.getByRole('img').count(), 6);
  await screenshot(page, 'check');

  const bands = (svg) => svg.match(/opacity="0.12"/g).length;
  const all = await svgOf(page, 'checkerboards');
  await view.getByRole('checkbox', { name: 'Random' }).uncheck();
  const fewer = await svgOf(page, 'checkerboards');
  assert.deepEqual(
    [all.includes('>Random<'), fewer.includes('>Random<'), bands(all) - bands(fewer)],
    [true, false, 1],
  );
  // One more circle is the legend's.
  assert.equal(circlesOf(all).length, 45 + 1);

  await view.getByRole('radio', { name: 'By user' }).check();
  assert.equal(rowsOf((await download(button(view, 'Save the values as CSV'))).bytes).length, 300);
});

test('shuffles of the file give next to no links', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Model check');
  await button(view, 'Run the test on 20 shuffles').click();
  const report = await view.getByRole('status').innerText();
  assert.match(report, /^(None|[1-4]) of 20 shuffles gave a link/);
  assert.ok(report.endsWith(`Your file has ${await linkCount(page)} links.`));
});

test('the model check follows the layer', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Model check');
  await page.getByRole('radio', { name: 'Users' }).check();
  await settle(page);
  assert.ok(await view.getByRole('radio', { name: 'By user' }).isChecked());
});

test('without negative levels it says why there are no motifs, and still checks the counts', async (t) => {
  const page = await analyse(t, [file('picks.csv', ratingsText.replace(/,(rating|\d)$/gm, ''))]);
  const view = await show(page, 'Model check');
  await view.getByRole('table').waitFor();
  assert.match(await view.locator('.notice').innerText(), /negative/);
  assert.equal(await view.getByRole('img').count(), 1);
});

test('a check under way can be cancelled from another tab, or give way to another file', async (t) => {
  // Stalled workers hear nothing more, so the check lasts until they are replaced.
  const stallable = () => {
    const [{ postMessage }, heard] = [Worker.prototype, new Map()];
    Worker.prototype.postMessage = function (...message) {
      if (!heard.has(this)) heard.set(this, true);
      if (heard.get(this)) postMessage.apply(this, message);
    };
    window.stall = () => {
      for (const worker of heard.keys()) heard.set(worker, false);
    };
  };
  const page = await study(t, { prepare: (page) => page.addInitScript(stallable) });
  async function startCheck() {
    await page.evaluate(() => window.stall());
    await show(page, 'Model check');
    await page.getByText('Checking the models').waitFor();
  }

  await startCheck();
  const tables = await show(page, 'Tables');
  await button(page, 'Cancel').click();
  await tables.locator('td').first().waitFor();

  await startCheck();
  await choose(page, file('pairs.csv', planted({ items: 20, groups: 2 })));
  await settle(page);
  await page.getByText('20 items · 2 communities').waitFor();
});
