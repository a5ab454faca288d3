// Seeded rating files with heavy-tailed degrees and planted communities.
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/programs.js';

/**
 * `skew` is the exponent of the items' popularity, `spread` the deviation of the logarithm of the users'
 * activity, and `loyalty` the share of a user's ratings that go to their own group.
 */
const usual = { levels: 5, groups: 20, skew: 0.9, spread: 1, loyalty: 0.3, everyone: false };
const shop = { ...usual, skew: 0.8, loyalty: 0.5 };

export const SHAPES = {
  tiny: { ...usual, users: 200, items: 60, ratings: 3000, groups: 3, loyalty: 0.5 },
  'dense-100k': { ...usual, users: 1000, items: 1700, ratings: 1e5 },
  'dense-1m': { ...usual, users: 7000, items: 3700, ratings: 1e6 },
  'dense-10m': { ...usual, users: 70_000, items: 10_000, ratings: 1e7 },
  'sparse-100k': { ...shop, users: 1e4, items: 1e3, ratings: 1e5, groups: 20 },
  'sparse-1m': { ...shop, users: 1e5, items: 1e4, ratings: 1e6, groups: 200 },
  'sparse-10m': { ...shop, users: 1e6, items: 1e5, ratings: 1e7, groups: 2000 },
  votes: { ...usual, users: 200, items: 6000, ratings: 1e6, levels: 3, groups: 4, skew: 0, spread: 0.2 },
  survey: { ...usual, users: 70_000, items: 10, ratings: 6.5e5, groups: 3, skew: 0, spread: 0.1 },
  blockbuster: { ...shop, users: 3e4, items: 3000, ratings: 3e5, everyone: true },
  'levels-20': { ...usual, users: 3000, items: 2000, ratings: 3e5, levels: 20 },
};

/** Numbers in (0, 1): a Weyl sequence through an integer hash. */
export function generator(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (((bits ^ (bits >>> 15)) >>> 0) + 0.5) / 2 ** 32;
  };
}

/** Each user's ratings, as `[user, item, level]` rows. */
export function* draw({ users, items, ratings, levels, groups, skew, spread, loyalty, everyone }, seed = 1) {
  const random = generator(seed);
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  // A rank below `count`, with a chance that falls as (rank + offset) ^ -skew.
  const rank = (count, offset) => {
    const [low, high] = [offset, count + offset].map((end) => end ** (1 - skew));
    return Math.floor((low + random() * (high - low)) ** (1 / (1 - skew)) - offset);
  };
  const quality = Array.from({ length: items }, () => 0.5 * normal());
  const activity = Array.from({ length: users }, () => Math.exp(spread * normal()));
  const scale = ratings / activity.reduce((sum, value) => sum + value);
  for (let user = 0; user < users; user++) {
    const [group, bias, chosen] = [user % groups, 0.4 * normal(), new Set(everyone ? [0] : [])];
    const count = Math.min(items, Math.max(1, Math.round(scale * activity[user])));
    while (chosen.size < count) {
      const own = () => group + groups * rank(Math.ceil((items - group) / groups), 20 / groups + 1);
      chosen.add(random() < loyalty ? own() : rank(items, 20));
    }
    yield [...chosen].map((item) => {
      const feeling = 0.3 + quality[item] + bias + (item % groups === group ? 0.7 : 0) + 0.8 * normal();
      return [user + 1, item + 1, Math.min(levels, Math.max(1, Math.ceil((feeling / 4.5 + 0.5) * levels)))];
    });
  }
}

/** The path of a shape's CSV, which is written on first use. */
export function generated(name) {
  const folder = join(root, 'target', 'bench');
  const path = join(folder, `${name}.csv`);
  if (existsSync(path)) return path;
  mkdirSync(folder, { recursive: true });
  const file = openSync(`${path}.part`, 'w');
  let text = 'user,item,rating\n';
  for (const rows of draw(SHAPES[name])) {
    text += `${rows.join('\n')}\n`;
    if (text.length < 1 << 20) continue;
    writeSync(file, text);
    text = '';
  }
  writeSync(file, text);
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}
