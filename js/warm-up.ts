// Analyses of made-up data, run while the user looks for their file.
//
// Browsers run WebAssembly unoptimised until it has been busy for a while. After the warm-up, the first real
// analysis finds the inner loops already optimised.
import { Session } from '../pkg/biscm.js';
import type { Scheduler } from './scheduler.ts';

/** The number of users in each analysis. Reading can't be interrupted, so they start small, while the code is slowest. */
const SIZES = [20, 150, 600, 600, 600, 600];

/** Sparse ratings of 1,000 items, with five groups. */
function madeUpFile(users: number): Uint8Array {
  const rows = ['user,item,rating'];
  let state = 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) / 2 ** 24;
  };
  for (let user = 0; user < users; user++) {
    for (let item = 0; item < 1000; item++) {
      const chance = (user % 5 === item % 5 ? 14_000 : 1500) / ((user + 50) * (item + 50));
      if (random() < chance) rows.push(`${user},${item},${1 + Math.floor(5 * random())}`);
    }
  }
  return new TextEncoder().encode(rows.join('\n'));
}

/** Runs until it is done or interrupted, each time in a session of its own. Returns the links that each found. */
export async function warmUp(scheduler: Scheduler): Promise<number[]> {
  const [links, files]: [number[], Record<number, Uint8Array>] = [[], {}];
  for (const users of SIZES) {
    if (scheduler.unwanted) break;
    files[users] ??= madeUpFile(users);
    const scratch = new Session(scheduler);
    try {
      const { summary } = await scratch.analyze(
        { key: 0, name: '', data: files[users] },
        null,
        '{"format":2}',
      );
      links.push(summary.edges);
    } finally {
      scratch.free();
    }
  }
  return links;
}
