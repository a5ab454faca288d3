// Times every feature of an engine on one file. It runs in Node and in the browser alike.

async function timed(work) {
  const start = performance.now();
  try {
    await work();
    return (performance.now() - start) / 1000;
  } catch (error) {
    if (['setting', 'limit', 'question'].includes(error.problem?.kind)) return 'refused';
    throw error;
  }
}

/** The seconds of each stage of a first analysis, its links, and the memory that it took. */
export async function stages(engine, file, settings) {
  await engine.memory();
  const [start, marks, gaps] = [performance.now(), new Map(), [0]];
  let last = start;
  const { summary } = await engine.analyze({ file, settings }, ({ stage }) => {
    const now = performance.now();
    if (stage && !marks.has(stage)) marks.set(stage, marks.size ? now : start);
    gaps.push(now - last);
    last = now;
  });
  const ends = [...marks.values(), performance.now()];
  return {
    ...Object.fromEntries([...marks.keys()].map((stage, at) => [stage, (ends[at + 1] - ends[at]) / 1000])),
    total: (ends.at(-1) - start) / 1000,
    'longest silence': Math.max(...gaps) / 1000,
    links: summary.edges,
    'wasm MB': Math.round((await engine.memory()) / 1e6),
  };
}

/** Changes of one setting from the default. */
export const VARIATIONS = [
  ['communities', 'louvain'],
  ['opposed', true],
  ['group', 'topics'],
  ['resamples', 10],
  ['method', 'paper'],
  ...['liked', 'correlated', 'agree', 'disagree', 'same'].map((link) => ['link', link]),
  ['layer', 'users'],
  ...['taste', 'weighted', 'partial-items', 'partial-users', 'random', 'bicm'].map((model) => [
    'model',
    model,
  ]),
];
export const EXPORTS = [
  'edges',
  'nodes',
  'others',
  'communities',
  'profiles',
  'multipliers',
  'graphml',
  'gexf',
  'methods',
];

/** The seconds of each query, export and change of a setting, after a first analysis. */
export async function features(engine, file) {
  const { summary } = await engine.analyze({ file });
  const { items, users } = summary;
  const tile = (type, order) => () =>
    engine.heatmapTile({
      quantity: { type },
      order,
      items: [0, items],
      users: [0, users],
      rows: Math.min(items, 600),
      columns: Math.min(users, 800),
    });
  const work = {
    search: () => engine.search('items', '1', 8),
    node: () => engine.node(0),
    link: () => engine.link(0),
    profile: () => engine.profile(1),
    'sort links': () =>
      engine.linkOrder({ by: 'ratio', descending: true, opposed: false, max_q: 1, min_ratio: 0, text: '' }),
    'heatmap range': () => engine.heatmapRange({ type: 'liked' }),
    'heatmap liked': tile('liked', 'activity'),
    'heatmap likeliest': tile('likeliest', 'activity'),
    'heatmap observed': tile('observed', 'community'),
    'heatmap residuals': tile('liked_residual', 'community'),
    'recommend one': () => engine.recommend(0, 10),
    fans: () => engine.fans(0, 10),
    'recommend all': () => engine.recommendations(10),
    surprises: () => engine.surprises(25),
    sample: () => engine.sample(0),
    shuffle: () => engine.shuffle(0),
    'links in 10 shuffles': () => engine.chanceLinks(10),
    'model check': () => engine.check('items'),
    motifs: () => engine.motifs('items'),
    ...Object.fromEntries(
      [...EXPORTS, 'probabilities'].map((kind) => [`export ${kind}`, () => engine.export(kind)]),
    ),
    snapshot: () => engine.snapshot({ renumber: null, order: 'activity', quantities: [{ type: 'liked' }] }),
    'alpha 0.01': () => engine.analyze({ file, settings: { alpha: 0.01 } }),
    ...Object.fromEntries(
      VARIATIONS.map(([key, value]) => [
        `${key} ${value}`,
        () => engine.analyze({ file, settings: { [key]: value } }),
      ]),
    ),
  };
  const seconds = {};
  for (const [name, run] of Object.entries(work)) seconds[name] = await timed(run);
  return seconds;
}
