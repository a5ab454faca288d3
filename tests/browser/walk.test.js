// What the page shows depends on the data and the settings, and never on the path taken.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { scratch } from '../node/scratch.js';
import { inBothBrowsers } from './browsers.js';
import { planted, random } from './data.js';

const SETTINGS = {
  'Exact alpha': [0.001, 0.02, 0.1, 0.2],
  'Random seed': [1, 2, 3],
  'Community method': ['leiden', 'louvain'],
  'Correction for many tests': ['bh', 'holm'],
};
const CHOICES = ['Items', 'Users'];
const TABS = ['Graph', 'Heatmaps', 'Tables', 'Data', 'Export'];
const STEPS = 14;

/** The result on show, as the picture on screen and the files that describe it. */
async function outcome(tab) {
  await tab.press(/^Graph$/);
  await tab.settle();
  const picture = String(await tab.download(/SVG/));
  await tab.press(/^Export$/);
  const [graph, settings] = [await tab.download(/^GEXF/), await tab.download(/^Save the settings/)];
  return { links: await tab.links(), picture, graph: String(graph), settings: String(settings) };
}

async function walk(tab, t, seed) {
  const next = random(seed * 7919);
  const pick = (options) => options[Math.floor(next() * options.length)];
  const folder = scratch(t, {
    'a.csv': planted({ users: 150, items: 180 }),
    'b.csv': planted({ users: 90, items: 30, seed: 2 }),
  });
  const [path, other] = ['a.csv', 'b.csv'].map((name) => join(folder, name));
  await tab.visit();
  await tab.choose(path);

  const [asked, trail] = [{}, []];
  let open = 'Graph';
  const change = (label) => {
    asked[label] = pick(SETTINGS[label]);
    return tab.set(label, String(asked[label]));
  };
  const moves = {
    alpha: () => change('Exact alpha'),
    setting: () => change(pick(Object.keys(SETTINGS))),
    layer() {
      asked.layer = pick(CHOICES);
      return tab.set(asked.layer, true);
    },
    tab() {
      open = pick(TABS);
      return tab.press(new RegExp(`^${open}$`));
    },
    reload: tab.reload,
    backAndForward: () => tab.back().then(tab.forward),
    anotherFileAndBack: () => tab.choose(other).then(tab.back),
  };
  for (let step = 0; step < STEPS; step++) {
    await tab.settle();
    trail.push(pick(Object.keys(moves)));
    await moves[trail.at(-1)]();
  }
  await tab.settle();
  assert.equal(await tab.tab(), open, trail.join());
  const walked = await outcome(tab);

  await tab.visit();
  await tab.choose(path);
  for (const [label, value] of Object.entries(asked)) {
    await tab.settle();
    await (label === 'layer' ? tab.set(value, true) : tab.set(label, String(value)));
  }
  await tab.settle();
  // After a reload, these settings are the first that the engine has seen.
  await tab.reload();
  const fresh = await outcome(tab);
  for (const part in fresh) assert.ok(walked[part] === fresh[part], `the ${part} differs after ${trail}`);
}

inBothBrowsers(
  Object.fromEntries(
    [1, 2].map((seed) => [`walk ${seed} ends as a fresh page does`, (tab, t) => walk(tab, t, seed)]),
  ),
);
