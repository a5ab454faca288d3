// What a community is, who belongs to it, and how far to trust it.
import assert from 'node:assert/strict';
import test from 'node:test';
import { random } from './data.js';
import { assertAccessible, file, screenshot, settle, show } from './harness.js';
import {
  analyse,
  button,
  cellsOf,
  details,
  eventually,
  fact,
  find,
  GENRES,
  groupOf,
  listed,
  number,
  pick,
  study,
  svgOf,
} from './study.js';

/**
 * Two camps, of the even and the odd voters. They split on statements 0 to 39, most sharply on 0 and 1, and all
 * accept statement 40. Voter 0 often crosses over, and voters from 40 up answer just two statements, too few for a link.
 */
function camps() {
  const next = random(5);
  const rows = ['user,item,rating'];
  for (let voter = 0; voter < 44; voter++) {
    for (let statement = 0; statement < (voter < 40 ? 40 : 2); statement++) {
      const loyal = statement < 2 || voter >= 40 || (voter === 0 ? statement % 5 !== 2 : next() < 0.93);
      rows.push(
        `voter-${voter},statement-${statement},${(voter % 2 === statement % 2) === loyal ? 'Agree' : 'Disagree'}`,
      );
    }
    if (voter < 40) rows.push(`voter-${voter},statement-40,Agree`);
  }
  return file('camps.csv', rows.join('\n'));
}

async function voters(t) {
  const page = await analyse(t, [camps()]);
  await pick(page, 'Users');
  await page.getByText('44 users · 2 communities').waitFor();
  return page;
}

/** The item of each entry in a list of answers, and the words beside its bars. */
async function answersIn(page, name) {
  const entries = page.getByRole('list', { name }).getByRole('listitem');
  await entries.first().waitFor();
  return entries.evaluateAll((all) =>
    all.map((entry) => [...entry.querySelectorAll('p, dd:last-child')].map((part) => part.textContent)),
  );
}

test('a community of items is titled by its attribute, and can be isolated and renamed', async (t) => {
  const page = await study(t);
  await button(page, /^2 · /).click();
  await page.getByText(/^Showing 15 items/).waitFor();
  const groups = new Set((await listed(page, 'Members')).map(groupOf));
  assert.equal(groups.size, 1);
  const genre = GENRES[[...groups][0]];
  await details(page)
    .getByRole('heading', { name: `2 · ${genre}` })
    .waitFor();
  await details(page).getByText('100 users (33%) lean to it').waitFor();
  await eventually(async () => {
    const [[attribute, here, byChance], ...rest] = await cellsOf(details(page));
    assert.deepEqual([attribute, here, byChance, rest], [`${genre} genre`, '15', '5', []]);
  });
  await page.setViewportSize({ width: 1280, height: 500 });
  const traits = await page.getByRole('region', { name: 'Attributes that stand out' }).boundingBox();
  assert.ok(traits.height > 40, 'a panel that scrolls does not squeeze its table');
  await page.getByLabel('Name this community').fill('Night & day');
  await screenshot(page, 'community');
  await button(page, 'All communities').click();
  await button(page, /2 · Night & day/).waitFor();
  assert.match(await svgOf(page, 'graph'), /Night &#38; day \(15\)/);
});

test('a community of people shows what it favours and rejects, and its edge', async (t) => {
  const page = await voters(t);
  await find(page, 'voter-2');
  await button(details(page), /^\d · /).click();
  const [favoured, rejected] = [await answersIn(page, 'Most favours'), await answersIn(page, 'Most rejects')];
  assert.ok(favoured.every(([item]) => item.slice(10) % 2 === 0));
  assert.ok(rejected.every(([item]) => item.slice(10) % 2 === 1));
  assert.equal(favoured[0][1], '100% for');
  assert.equal(rejected[0][1], '100% against');
  assert.ok(number(favoured[0][2].replace(' for', '')) < 15, 'everyone else is against it');
  assert.equal((await listed(page, 'Edge'))[0], 'voter-0');
  assert.ok(!(await listed(page, 'Core')).includes('voter-0'));
  await assertAccessible(page);
  await screenshot(page, 'profile');
});

test('two lists say what divides the camps, and what they agree on', async (t) => {
  const page = await voters(t);
  await button(page, 'What they all agree on').click();
  assert.deepEqual((await answersIn(page, 'What they all agree on'))[0], [
    'statement-40',
    '100% for',
    '100% for',
  ]);
  await button(page, 'All communities').click();
  await button(page, 'What divides them').click();
  const [, ...shares] = (await answersIn(page, 'What divides them'))[0];
  assert.deepEqual(shares.sort(), ['0% for', '100% for']);
  await assertAccessible(page);
  await screenshot(page, 'dividing');
});

test('a node with no link gets its nearest community, marked as inferred', async (t) => {
  const page = await voters(t);
  await page.getByText('Not drawn: 4 users with no link').waitFor();
  await page.getByLabel('Show inferred users').check();
  await page.getByText(/^Showing 44 users.*Faint dots are 4 users/).waitFor();
  await screenshot(page, 'inferred');
  await find(page, 'voter-2');
  const camp = (await button(details(page), /^\d · /).innerText()).trim();
  await find(page, 'voter-42');
  assert.match(await fact(details(page), 'Evidence'), /^z = 1\.\d$/);
  await button(details(page), `Inferred: ${camp}`).click();
  await page.getByText('2 inferred users').click();
  assert.deepEqual((await listed(page, 'Inferred members')).sort(), [
    'voter-40 inferred',
    'voter-42 inferred',
  ]);

  const view = await show(page, 'Tables');
  await view.getByRole('radio', { name: 'Users' }).check();
  await view.getByLabel('Name contains').fill('voter-42');
  await view.getByRole('cell', { name: `Inferred: ${camp}` }).waitFor();
});

test('resampling finds planted communities stable, and a split of them unstable', async (t) => {
  const page = await study(t);
  async function resample() {
    await button(page, /^How stable/).click();
    await page.getByText(/^Stability is how often/).waitFor();
    await settle(page);
  }
  await resample();
  assert.equal(await page.getByText('100% stable').count(), 3);
  await find(page, 'Title 7');
  assert.equal(await fact(details(page), 'Stability'), '100%');
  await page.locator('.ratio').first().click();
  await page.getByRole('heading', { name: /^The evidence/ }).waitFor();
  assert.ok(number(await fact(details(page), 'Stability')) > 90);
  await button(details(page), /^Title 7/)
    .first()
    .click();
  await button(page, 'All communities').click();

  // This cuts the planted groups into pieces, which only noise tells apart.
  for (let step = 0; step < 4; step++)
    await page.getByRole('slider', { name: 'resolution' }).press('ArrowRight');
  await settle(page);
  await resample();
  assert.ok((await page.getByText(/^Unstable: /).count()) > 3);
  await screenshot(page, 'stability');
});

test('with no links, the page says why and offers a step', async (t) => {
  const next = random(2);
  const cells = Array.from(
    { length: 30 * 8 },
    (_, at) => `u${at >> 3},q${at % 8},${1 + Math.floor(5 * next())}`,
  );
  const page = await analyse(t, [file('noise.csv', ['user,item,rating', ...cells].join('\n'))]);
  await page.getByRole('heading', { name: 'No links to draw' }).waitFor();
  assert.match(await page.locator('.advice p').first().innerText(), /\d/);
  assert.ok((await page.locator('.advice button').count()) > 0);
  await screenshot(page, 'no-links');
});
