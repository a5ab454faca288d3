import assert from 'node:assert/strict';
import test from 'node:test';
import { planted, random } from './data.js';
import { choose, file, linkCount, open, settle, show } from './harness.js';
import { analyse, button, fact, number, ratings, ratingsText, study } from './study.js';

const communities = (page) => page.getByRole('list', { name: 'Communities' }).getByRole('listitem');

test('the first screen says what it does, and each example runs on one click', async (t) => {
  for (const [example, known] of [
    ['Films', /Star Wars/],
    ['US Senate', /KERRY/i],
    ['Personality', /\w+ \w+ \w+/],
  ]) {
    const page = await open(t);
    await page.getByText('the file stays on your computer').waitFor();
    await button(page, new RegExp(`^${example}`)).click();
    await settle(page);
    assert.ok((await communities(page).count()) >= 2);
    const view = await show(page, 'Tables');
    await view.getByRole('radio').last().check();
    if (example !== 'Personality') await view.getByLabel('Name contains').fill(known.source);
    await view.getByRole('cell', { name: known }).first().waitFor();
    await page.close();
  }
});

test('a file can be dropped or pasted', async (t) => {
  for (const way of ['drop', 'paste']) {
    const page = await open(t);
    await page.evaluate(
      ([way, text]) => {
        const data = new DataTransfer();
        if (way === 'drop') data.items.add(new File([text], 'ratings.csv'));
        else data.setData('text/plain', text.replaceAll(',', '\t'));
        dispatchEvent(
          way === 'drop'
            ? new DragEvent('drop', { dataTransfer: data })
            : new ClipboardEvent('paste', { clipboardData: data }),
        );
      },
      [way, ratingsText],
    );
    await settle(page);
    assert.equal(await communities(page).count(), 3);
  }
});

test('the summary counts the file and the tests', async (t) => {
  const page = await study(t);
  const summary = page.getByRole('region', { name: 'Summary' });
  const shown = await Promise.all(
    ['Users', 'Items', 'Ratings', 'Pairs tested'].map((name) => fact(summary, name)),
  );
  assert.deepEqual(shown.map(number), [300, 45, ratings.length, (45 * 44) / 2]);
  assert.ok(number(await fact(summary, 'Fit residual')) <= 1e-8);
  // Three equal groups with no link between them.
  assert.ok(Math.abs(number(await fact(summary, 'Modularity')) - 2 / 3) < 0.01);
  assert.match(await page.getByTestId('meaning').innerText(), /audience|same (people|users)/);
});

test('with no links the page says why, and the heatmaps still show', async (t) => {
  const next = random(5);
  const rows = Array.from(
    { length: 400 },
    (_, cell) => `u${cell % 40},i${Math.floor(cell / 40)},${1 + Math.floor(5 * next())}`,
  );
  const page = await analyse(t, [file('noise.csv', ['user,item,rating', ...rows].join('\n'))]);
  assert.equal(await linkCount(page), 0);
  await page.getByRole('heading', { name: 'No links to draw' }).waitFor();
  assert.notEqual(await page.locator('.advice').first().innerText(), '');
  await (await show(page, 'Heatmaps')).getByText('Showing 10 items and 40 users').waitFor();
});

test('a long tail is cut in one click', async (t) => {
  const tail = Array.from({ length: 2000 }, (_, at) => `person-${at % 300},rare-${at},${1 + (at % 5)}\n`);
  const page = await analyse(t, [file('tail.csv', planted() + tail.join(''))]);
  const before = await linkCount(page);
  await page.locator('.advice button').first().click();
  await settle(page);
  assert.equal(await fact(page.getByRole('region', { name: 'Summary' }), 'Items'), '45');
  assert.ok((await linkCount(page)) >= before);
});

test('a bad file is named with its line, and the next one opens', async (t) => {
  const page = await open(t);
  await choose(page, file('typo.csv', ratingsText.replace(/\d\n$/, 'fuor\n')));
  await settle(page, 'question');
  const message = await page.getByRole('alert').first().innerText();
  assert.match(message.replace(',', ''), new RegExp(`Line ${ratings.length + 1}: .*fuor`));
  await choose(page, file('ratings.csv', ratingsText));
  await settle(page);
  assert.equal(await communities(page).count(), 3);
});
