// Precision at 10 on a random fifth of the ratings: biscm, popularity and item cosine neighbours.
import { readFileSync } from 'node:fs';
import { generator } from './generate.js';

const TOP = 10;

/** For each value of column `key`, those of column `value`. */
function index(rows, key, value) {
  const lists = new Map();
  for (const row of rows) lists.set(row[key], (lists.get(row[key]) ?? new Set()).add(row[value]));
  return lists;
}

/** `path` has a header, then user, item and a numeric rating, with no quotes. */
export async function precision(path) {
  const random = generator(1);
  const [kept, held] = [[], []];
  for (const line of readFileSync(path, 'utf8').trim().split(/\r?\n/).slice(1)) {
    (random() < 0.2 ? held : kept).push(line.split(',').slice(0, 3));
  }
  const engine = (await import('../lib/node.js')).createEngine();
  const file = new File([`user,item,rating\n${kept.join('\n')}\n`], 'training.csv');
  const positive = (await engine.analyze({ file })).summary.positive.map(Number);
  const recommended = await (await engine.recommendations(TOP)).text();
  engine.close();
  const [liked, found] = [kept, held].map((rows) => rows.filter((row) => positive.includes(Number(row[2]))));
  const [rated, likes, fans, wanted] = [
    index(kept, 0, 1),
    index(liked, 0, 1),
    index(liked, 1, 0),
    index(found, 0, 1),
  ];
  const picks = index(
    recommended
      .trim()
      .split('\n')
      .map((line) => line.split(',')),
    0,
    1,
  );

  const items = [...fans.keys()];
  const [position, norms] = [
    new Map(items.map((item, at) => [item, at])),
    items.map((item) => Math.sqrt(fans.get(item).size)),
  ];
  const lists = new Map([...likes].map(([user, own]) => [user, [...own].map((item) => position.get(item))]));
  const audiences = items.map((item) => [...fans.get(item)].map((user) => lists.get(user)));
  const cosine = (user) => {
    const [weights, scores] = [new Map(), items.map(() => 0)];
    for (const item of lists.get(user) ?? []) {
      for (const list of audiences[item]) weights.set(list, (weights.get(list) ?? 0) + 1 / norms[item]);
    }
    for (const [list, weight] of weights) for (const item of list) scores[item] += weight / norms[item];
    return scores;
  };
  const best = (user, scores) =>
    [...items.keys()]
      .filter((at) => !rated.get(user).has(items[at]))
      .sort((a, b) => scores[b] - scores[a])
      .slice(0, TOP)
      .map((at) => items[at]);

  const users = [...wanted.keys()].filter((user) => rated.has(user));
  const score = (top) =>
    users.flatMap((user) => [...(top(user) ?? [])].filter((item) => wanted.get(user).has(item))).length /
    (TOP * users.length);
  return {
    popularity: score((user) => best(user, norms)),
    'item cosine': score((user) => best(user, cosine(user))),
    biscm: score((user) => picks.get(user)),
  };
}
