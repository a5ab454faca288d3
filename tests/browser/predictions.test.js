import assert from 'node:assert/strict';
import test from 'node:test';
import { download, file, screenshot, settle, show } from './harness.js';
import {
  analyse,
  button,
  cellsOf,
  eventually,
  fansOf,
  find,
  groupOf,
  number,
  pick,
  ratings,
  rowsOf,
  study,
  titleOf,
} from './study.js';

const ratingOf = (user, title) =>
  ratings.find((row) => row.user === user && titleOf(row.item) === title)?.rating;

test('a user’s favourites are unseen, from their own group, and explained by what they liked', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Predictions');
  await find(view, 'person-12');
  await show(page, 'Graph');
  await show(page, 'Predictions');
  await view.getByRole('heading', { name: 'What user person-12 may like next' }).waitFor();
  const rows = (await cellsOf(view)).map(([words]) => words.match(/Title \d+/g)).filter(Boolean);
  assert.equal(rows.length, 10);
  for (const [title, ...because] of rows) {
    assert.equal(ratingOf('person-12', title), undefined);
    for (const liked of because) assert.ok(ratingOf('person-12', liked) >= 3);
  }
  assert.equal(groupOf(rows[0][0]), groupOf('person-12'));
  assert.ok(rows[0].length > 1);

  await view.locator('summary').first().click();
  const chances = (await view.locator('details small').first().innerText()).match(/[\d.]+%/g).map(number);
  assert.equal(chances.length, 5);
  assert.ok(Math.abs(chances.reduce((a, b) => a + b) - 100) < 0.3);
  await screenshot(page, 'predictions');

  const saved = rowsOf((await download(button(view, /^Save every user/))).bytes).filter(
    ({ user }) => user === 'person-12',
  );
  assert.deepEqual(
    saved.map(({ item }) => titleOf(item)),
    rows.map(([title]) => title),
  );
});

test('an item’s likeliest fans, and the most surprising ratings', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Predictions');
  await view.getByRole('radio', { name: 'For an item' }).check();
  await find(view, 'Title 7');
  await view.getByRole('heading', { name: 'Who may like Title 7' }).waitFor();
  const fans = (await cellsOf(view)).map(([words]) => words.match(/person-\d+/)[0]);
  assert.deepEqual(new Set(fans.map(groupOf)), new Set([groupOf('7')]));
  assert.ok(!fans.some((user) => fansOf('film-7').includes(user)));

  await view.getByRole('radio', { name: 'Surprises' }).check();
  await view.getByRole('region', { name: 'Surprising ratings' }).waitFor();
  const rows = await cellsOf(view);
  for (const [title, user, level] of rows) assert.equal(ratingOf(user, title), level);
  const chances = rows.map((cells) => number(cells[3]));
  assert.deepEqual(
    chances,
    chances.toSorted((a, b) => a - b),
  );
});

test('a survey opens on someone with questions left, and unlikely picks stand apart', async (t) => {
  // Only the last ten people skip anything, and nearly everyone rejects what they skip.
  const rows = ['user,item,rating'];
  for (let user = 0; user < 60; user++) {
    for (let item = 0; item < (user < 50 ? 8 : 4); item++) {
      const liked = item < 4 ? (user + item) % 3 > 0 : (user + item) % 12 === 0;
      rows.push(`person-${user},question-${item},${liked ? 'Agree' : 'Disagree'}`);
    }
  }
  const page = await analyse(t, [file('survey.csv', rows.join('\n'))]);
  const view = await show(page, 'Predictions');
  await view.getByRole('heading', { name: /^What user person-5\d / }).waitFor();
  const [[heading], ...picks] = await cellsOf(view);
  assert.match(heading, /^Less likely to be liked than not/);
  assert.equal(picks.length, 4);
});

test('predictions stay on the BiSCM for shared opinion, and a model that cannot predict says why', async (t) => {
  const page = await study(t);
  const view = await show(page, 'Predictions');
  await view.locator('td').first().waitFor();
  const rows = await cellsOf(view);
  for (const name of ['Shared opinion', 'The paper’s']) {
    await pick(page, name);
    await eventually(async () => assert.deepEqual(await cellsOf(view), rows));
  }
  await page.getByText('More settings').click();
  await page.getByLabel('Model for heatmaps').selectOption('taste');
  await settle(page);
  assert.match(await view.locator('.notice').innerText(), /taste|opinion/i);
});
