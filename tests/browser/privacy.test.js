// A default saved page shows what the sender saw, and nobody's answers can be had from it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { run } from '../../scripts/programs.js';
import { scratch } from '../node/scratch.js';
import { inBothBrowsers } from './browsers.js';
import { random } from './data.js';
import { contentsOf, onDisk, unpack } from './saved.js';
import { rowsOf } from './study.js';

if (!process.env.BISCM_BUILT) run('npx', ['tsc', '--project', 'js/tsconfig.json']);
const { PageEngine } = await import('../../lib/page-engine.js');
const { nodeOptions } = await import('../../lib/node-options.js');

const EMAIL = /\w@example\.org/;

/** A full survey of two camps. The first `constant` people answer 5 throughout. */
function survey({ people, questions = 12, constant = 0 }) {
  const next = random(11);
  const answer = (person, question) =>
    person < constant ? 5 : (person % 2 === question % 2 ? 3 : 1) + Math.floor(3 * next());
  const rows = Array.from({ length: people * questions }, (_, cell) => {
    const [person, question] = [Math.floor(cell / questions), cell % questions];
    return `p${person}@example.org,q${question},${answer(person, question)}`;
  });
  return ['user,item,rating', ...rows].join('\n');
}

async function analysed(tab, t, csv) {
  await tab.visit();
  await tab.choose(join(scratch(t, { 'survey.csv': csv }), 'survey.csv'));
  await tab.settle();
}

/** Opens a saved page's result in an engine of our own, which can be asked what the page never asks. */
async function pryOpen(t, html) {
  const engine = new PageEngine(nodeOptions(1));
  t.after(engine.close);
  const result = await engine.openSnapshot(unpack(html).snapshot);
  for (const ask of [
    () => engine.cell(0, 0),
    () => engine.export('probabilities'),
    () => engine.export('multipliers'),
    () => engine.sample(0),
    () => engine.recommend(0, 1),
  ])
    await assert.rejects(ask, /needs the individual ratings/);
  return { engine, result };
}

const places = (count) => Array.from({ length: count + 1 }, (_, place) => place);

inBothBrowsers({
  async 'people who gave one answer throughout cannot be found in a saved page'(tab, t) {
    await analysed(tab, t, survey({ people: 200, constant: 14 }));
    const html = await tab.download(/^Save as a page/);
    assert.doesNotMatch(contentsOf(html), EMAIL);
    const { engine, result } = await pryOpen(t, html);
    for (const order of ['activity', 'community']) {
      const quantity = { type: 'level', level: 4 };
      const chances = await engine.blocks({ quantity, order, items: places(12), users: places(200) });
      const shown = chances.filter((chance) => !Number.isNaN(chance));
      assert.ok(shown.length > chances.length / 2 && Math.max(...shown) < 0.9);
    }
    assert.equal((await (await engine.export('others')).text()).trim().split('\n').length, 1);
    assert.equal((await engine.link(0)).table, null);

    await tab.visit(onDisk(t, html));
    await tab.settle();
    assert.equal(await tab.links(), result.summary.edges);
    await tab.press(/^Heatmaps$/);
    await tab.sees(/average of at least 10 people/);
  },

  async 'a saved page of five people holds no answer, and no total of answers'(tab, t) {
    await analysed(tab, t, survey({ people: 5, constant: 1 }));
    const html = await tab.download(/^Save as a page/);
    assert.doesNotMatch(contentsOf(html), EMAIL);
    const { engine, result } = await pryOpen(t, html);
    assert.deepEqual(result.group_heatmaps.quantities, []);
    for (let item = 0; item < 12; item++) assert.deepEqual((await engine.node(item)).counts, []);
  },

  async 'a page of people asks first, and can replace their ids'(tab, t) {
    await analysed(tab, t, survey({ people: 30, questions: 80 }));
    await tab.set('Users', true);
    await tab.sees(/30 users/);
    await tab.settle();
    const links = await tab.links();
    await tab.page.evaluate(() => document.querySelector('button.community').click());
    await tab.set('Name this community', 'Evens');
    await tab.press(/@example/);
    await tab.press(/^Save as a page/);
    await tab.sees(/For each of 30 people.*their id and name/, 'dialog');
    assert.match(contentsOf(await tab.download(/^Save the page/)), EMAIL);

    await tab.set('Replace their ids', true);
    await tab.sees(/a random number/, 'dialog');
    const html = await tab.download(/^Save the page/);
    assert.doesNotMatch(contentsOf(html), EMAIL);
    await pryOpen(t, html);

    await tab.visit(onDisk(t, html));
    await tab.settle();
    assert.equal(await tab.links(), links);
    await tab.sees(/Evens.*Most favours.*Person \d+/, '#view');
    await tab.press(/^Export$/);
    assert.ok(rowsOf(await tab.download(/^Opposed links/)).length > 0);
  },

  async 'the record of a saved page says that a filter was left out'(tab, t) {
    await analysed(tab, t, survey({ people: 60 }));
    await tab.press(/^Export$/);
    const settings = JSON.stringify({ format: 2, import: { where: ['user!=p7@example.org'] } });
    await tab.upload('#view input[type=file]', [
      join(scratch(t, { 'settings.json': settings }), 'settings.json'),
    ]);
    await tab.sees(/p7@example/, 'blockquote');
    const html = await tab.download(/^Save as a page/);
    assert.doesNotMatch(contentsOf(html), EMAIL);
    const { engine } = await pryOpen(t, html);
    for (const kind of ['methods', 'summary'])
      assert.match(await (await engine.export(kind)).text(), /cannot repeat the run/);
  },
});
