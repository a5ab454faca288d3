// Times the npm package's engine in Node, with the calls that only the page makes.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as suites from './features.js';

const onEngine =
  (suite) =>
  async (path, { threads, settings }) => {
    const { nodeOptions } = await import('../lib/node-options.js');
    const { PageEngine } = await import('../lib/page-engine.js');
    const engine = new PageEngine(nodeOptions(Number(threads) || undefined));
    try {
      return await suite(engine, new File([readFileSync(path)], basename(path)), settings);
    } finally {
      engine.close();
    }
  };

export const stages = onEngine(suites.stages);
export const features = onEngine(suites.features);
