// Times the npm package in Node.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as suites from './features.js';

const onEngine = (suite) => async (path, threads) => {
  const { createEngine } = await import('../lib/node.js');
  const engine = createEngine({ threads: Number(threads) || undefined });
  try {
    return await suite(engine, new File([readFileSync(path)], basename(path)));
  } finally {
    engine.close();
  }
};

export const stages = onEngine(suites.stages);
export const features = onEngine(suites.features);
