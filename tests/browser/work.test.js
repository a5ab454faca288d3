// The user's work outlasts a reload, Back and Forward, and names stay with their members.
import assert from 'node:assert/strict';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { files, listen } from '../../scripts/server.js';
import { scratch } from '../node/scratch.js';
import { inBothBrowsers } from './browsers.js';
import { planted, random } from './data.js';
import { dist } from './harness.js';
import { eventually, rowsOf } from './study.js';

/** Rows in which 24 items have the audiences that `groupOf` gives them, each row ending in `tail`. */
function audiences(groupOf, tail = '') {
  const next = random(5);
  const groups = Array.from({ length: 24 }, (_, item) => groupOf(item));
  const kinds = [...new Set(groups)];
  return Array.from({ length: 240 }, (_, user) =>
    groups.flatMap((group, item) =>
      next() < (group === kinds[user % kinds.length] ? 0.8 : 0.03) ? `u${user},i${item}${tail}\n` : [],
    ),
  )
    .flat()
    .join('');
}
// Groups of 9, 8 and 7; the first two as one; the same three with the last now the largest; and unrelated ones.
const APART = (item) => (item < 9 ? 'a' : item < 17 ? 'b' : 'c');
const MERGED = (item) => (item < 17 ? 'ab' : 'c');
const RENUMBERED = (item) => (item < 2 ? 'c' : APART(item));
const CROSSED = (item) => item % 3;

async function name(tab, community, text) {
  await tab.press(/^Graph$/);
  await eventually(() =>
    tab.page.evaluate((at) => document.querySelectorAll('button.community')[at].click(), community - 1),
  );
  await tab.set('Name this community', text);
  await tab.press(/All communities/);
}

/** The name of each of some items' communities, by the exported table. */
async function namesOf(tab, ...items) {
  await tab.press(/^Export$/);
  const rows = rowsOf(await tab.download(/^Items\s+CSV/));
  return items.map((item) => rows.find(({ id }) => id === `i${item}`).community_name ?? '');
}

async function load(tab, t, settings) {
  await tab.press(/^Export$/);
  const path = join(
    scratch(t, { 'settings.json': JSON.stringify({ format: 2, ...settings }) }),
    'settings.json',
  );
  await tab.upload('#view input[type=file]', [path]);
}

async function started(tab, t) {
  const folder = scratch(t, {
    'first.csv': planted(),
    'second.csv': planted({ items: 30, groups: 2, seed: 2 }),
  });
  const [first, second] = ['first.csv', 'second.csv'].map((file) => join(folder, file));
  await tab.visit();
  await tab.choose(first);
  await tab.settle();
  const usual = await tab.links();
  await tab.set('Exact alpha', '1e-7');
  await eventually(async () => assert.ok((await tab.links()) < usual));
  await tab.settle();
  await name(tab, 2, 'Westerns');
  await tab.press(/^Tables$/);
  const links = await tab.links();
  async function assertKept() {
    await tab.sees(/first\.csv/, 'header');
    await tab.settle();
    assert.deepEqual([await tab.links(), await tab.tab()], [links, 'Tables']);
    await tab.press(/^Graph$/);
    await tab.sees(/2 · Westerns/);
    await tab.press(/^Tables$/);
  }
  return { first, second, assertKept };
}

inBothBrowsers({
  async 'a reload, Back and Forward keep the file, settings, names and tab'(tab, t) {
    const { second, assertKept } = await started(tab, t);
    await tab.reload();
    await assertKept();
    await tab.back();
    await tab.settle('idle');
    await tab.forward();
    await assertKept();

    await tab.choose(second);
    await tab.settle();
    assert.equal(await tab.tab(), 'Graph');
    assert.doesNotMatch(await tab.text(), /Westerns/);
    await tab.reload();
    await tab.sees(/second\.csv/, 'header');
    await tab.back();
    await assertKept();
  },

  async 'one step back undoes a wrong file, or another link'(tab, t) {
    const { assertKept } = await started(tab, t);
    await tab.choose(join(scratch(t, { 'prose.txt': 'Dear all,\nsee you on Monday.\n' }), 'prose.txt'));
    await tab.settle('any');
    await tab.back();
    await assertKept();
    await tab.page.evaluate(() => location.assign('#example=personality&v=2'));
    await tab.sees(/Personality/, 'header');
    await tab.settle();
    await tab.back();
    await assertKept();
  },

  async 'a file that the browser cannot hand back is asked for, and the rest is restored'(tab, t) {
    const { first, assertKept } = await started(tab, t);
    await tab.page.evaluate(() => history.replaceState({ id: history.state.id }, ''));
    await tab.reload();
    await tab.sees(/Open first\.csv again/);
    await tab.choose(first);
    await assertKept();

    rmSync(first);
    await tab.reload();
    await tab.sees(/Open first\.csv again/);
  },

  async 'nothing is stored that outlives the tab, and no rating is stored at all'(tab, t) {
    await started(tab, t);
    const held = await tab.page.evaluate(async () => {
      const cached = await (await caches.open('biscm files')).keys();
      return {
        lasting: [...Object.keys(localStorage), ...(await indexedDB.databases()), document.cookie].join(''),
        cached: cached
          .map(({ url }) => new URL(url).pathname)
          .filter((path) => !path.startsWith('/examples')),
        session: JSON.stringify({ ...sessionStorage }),
      };
    });
    assert.deepEqual([held.lasting, held.cached], ['', []]);
    assert.match(held.session, /Westerns/);
    assert.doesNotMatch(held.session, /person-\d/);
  },

  async 'a link that was changed reloads as changed'(tab) {
    await tab.visit('#example=personality&v=2');
    await tab.settle();
    const usual = await tab.links();
    await tab.set('Exact alpha', '1e-7');
    await eventually(async () => assert.ok((await tab.links()) < usual));
    await tab.settle();
    const changed = await tab.links();
    await tab.reload();
    await tab.settle();
    assert.equal(await tab.links(), changed);
  },

  async 'names survive a merge and a split, and are set aside when nothing matches'(tab, t) {
    const waves = Object.entries({ APART, MERGED, CROSSED }).map(([wave, groups]) =>
      audiences(groups, `,${wave}`),
    );
    const path = join(scratch(t, { 'waves.csv': `user,item,wave\n${waves.join('')}` }), 'waves.csv');
    const shows = async (wave, expected) => {
      await load(tab, t, {
        import: { user: ['user'], item: ['item'], rating: 'none', where: [`wave=${wave}`] },
      });
      await tab.sees(new RegExp(`wave=${wave}`), '#view');
      await tab.settle();
      if (expected) assert.deepEqual(await namesOf(tab, 0, 10, 20), expected);
    };
    await tab.visit(`#${new URLSearchParams({ example: 'personality', v: 2 })}`);
    await tab.settle();
    await tab.choose(path);
    if ((await tab.settle('any')) !== 'done') assert.fail(await tab.text());
    await shows('APART');
    for (const [at, text] of ['Musicals', 'Horror', 'Noir'].entries()) await name(tab, at + 1, text);
    await shows('MERGED', ['Musicals + Horror', 'Musicals + Horror', 'Noir']);
    await name(tab, 1, 'Loud');
    await shows('APART', ['Musicals', 'Horror', 'Noir']);
    await shows('CROSSED', ['', '', '']);
    await tab.sees(/“Musicals”, “Horror”, “Noir” and “Loud” are set aside/);
    await shows('MERGED', ['Loud', 'Loud', 'Noir']);
  },

  async 'a link says when its data has changed, and its names follow their members'(tab, t) {
    const folder = scratch(t);
    cpSync(dist, folder, { recursive: true });
    const host = await listen(files(folder));
    t.after(host.close);
    const publish = (groups) => writeFileSync(join(folder, 'data.csv'), `user,item\n${audiences(groups)}`);
    publish(APART);
    await tab.visit(`${host.url}#url=data.csv&v=2`);
    await tab.settle();
    await name(tab, 1, 'Musicals');
    await name(tab, 3, 'Noir');
    const link = await eventually(async () => {
      const address = await tab.page.evaluate(() => location.href);
      assert.match(address, /Noir/);
      assert.doesNotMatch(address, /isolated/);
      return address;
    });
    assert.doesNotMatch(await tab.text(), /has changed/);

    publish(RENUMBERED);
    await tab.visit(link);
    await tab.settle();
    await tab.sees(/The data has changed since this link was made/);
    assert.deepEqual(await namesOf(tab, 5, 10, 20), ['Musicals', '', 'Noir']);
  },
});
