// The engine, as the npm package has it, when work is cancelled, replaced or repeated.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../scripts/programs.js';
import { planted, random } from '../browser/data.js';

if (!process.env.BISCM_BUILT) run('npx', ['tsc', '--project', 'js/tsconfig.json']);
const { BiscmError, createEngine } = await import('biscm');
const { PageEngine } = await import('../../lib/page-engine.js');
const { nodeOptions } = await import('../../lib/node-options.js');

function start(t, threads = 2) {
  const engine = createEngine({ threads });
  t.after(() => engine.close());
  return engine;
}

const job = (options, settings = {}) => ({ file: new File([planted(options)], 'ratings.csv'), settings });
const edges = async (engine) => (await engine.export('edges')).text();
const LARGER = { users: 600, items: 300, groups: 6 };
const aborted = { name: 'AbortError' };

test('the number of threads changes no result', async (t) => {
  const [one, three] = await Promise.all([1, 3].map((threads) => start(t, threads).analyze(job(LARGER))));
  assert.equal(one.summary.communities, 6);
  assert.deepEqual(three, one);
  assert.throws(() => createEngine({ threads: 0 }), RangeError);
});

for (const stage of ['read', 'fit', 'screen', 'test', 'communities', 'layout']) {
  test(`Cancel during "${stage}" keeps the earlier result, and the next run is whole`, async (t) => {
    const engine = start(t);
    const larger = job(LARGER);
    let earlier;
    // On a busy machine a short stage can end before we hear that it began.
    await assert.rejects(async () => {
      for (let tries = 0; tries < 10; tries++) {
        await engine.analyze(job());
        earlier = await edges(engine);
        await engine.analyze(larger, (event) => event.stage === stage && engine.cancel());
      }
    }, aborted);
    assert.equal(await edges(engine), earlier);
    assert.deepEqual(await engine.analyze(larger), await start(t).analyze(larger));
  });
}

test('Cancel during the model check keeps the result', async (t) => {
  const engine = start(t);
  await engine.analyze(job(LARGER));
  const earlier = await edges(engine);
  await assert.rejects(
    engine.check('items', () => engine.cancel()),
    aborted,
  );
  assert.equal(await edges(engine), earlier);
});

test('of settings sent faster than results come, the last stand', async (t) => {
  const engine = start(t);
  const { file } = job(LARGER);
  const last = { layer: 'users', alpha: 0.001 };
  const runs = [];
  for (const [at, settings] of [{}, { model: 'taste' }, { alpha: 0.2 }, { seed: 5 }, last].entries()) {
    await new Promise((resolve) => setTimeout(resolve, at * 10));
    runs.push(engine.analyze({ file, settings }).catch((error) => assert.equal(error.name, 'AbortError')));
  }
  const fresh = start(t);
  assert.deepEqual((await Promise.all(runs)).at(-1), await fresh.analyze({ file, settings: last }));
  assert.equal(await edges(engine), await edges(fresh));
});

test('a refused file or setting names its cause, and keeps the earlier result', async (t) => {
  const engine = start(t);
  await engine.analyze(job());
  const earlier = await edges(engine);
  for (const [refused, cause] of [
    [{ file: new File([], 'empty.csv'), settings: {} }, /empty/],
    [job({ seed: 2 }, { alpha: 0.7 }), /alpha/i],
    [job({ seed: 2 }, { alpha: Number.NaN }), /alpha|settings/i],
    [job({ seed: 2 }, { alpah: 0.01 }), /alpah/],
    [job({ seed: 2 }, { positive: ['9'] }), /9/],
  ]) {
    await assert.rejects(engine.analyze(refused), (error) => {
      assert.ok(error instanceof BiscmError, error);
      assert.match(error.problem.message, cause);
      return true;
    });
    assert.equal(await edges(engine), earlier);
  }
});

test('Cancel during an export or a prediction keeps the result', async (t) => {
  const engine = start(t);
  await engine.analyze(job(LARGER));
  const earlier = await edges(engine);
  for (const begin of [() => engine.export('probabilities'), () => engine.recommendations(10)]) {
    const running = begin();
    process.nextTick(() => queueMicrotask(engine.cancel));
    await assert.rejects(running, aborted);
    assert.equal(await edges(engine), earlier);
  }
});

for (const [at, role] of ['lead', 'helper'].entries()) {
  test(`a ${role} worker that dies mid-run is reported, and the engine carries on`, async (t) => {
    const workers = [];
    const note = (worker) => workers.push(worker);
    process.on('worker', note);
    t.after(() => process.off('worker', note));
    const engine = start(t);
    await engine.analyze(job());
    const earlier = await edges(engine);

    const larger = job(LARGER);
    await assert.rejects(
      engine.analyze(larger, () => workers[at].terminate()),
      /worker stopped/,
    );
    assert.equal(await edges(engine), earlier);
    assert.equal((await engine.analyze(larger)).summary.communities, 6);
  });
}

test('closing the engine rejects the work under way', async (t) => {
  const engine = start(t);
  const running = engine.analyze(job(LARGER));
  engine.close();
  await assert.rejects(running, aborted);
});

test('thirty analyses do not grow the workers’ memory', async (t) => {
  const engine = new PageEngine(nodeOptions(2));
  t.after(engine.close);
  async function memoryAfter(runs) {
    for (let run = 0; run < runs; run++) await engine.analyze(job(LARGER));
    return engine.memory();
  }
  const [early, late] = [await memoryAfter(5), await memoryAfter(30)];
  // Which worker takes which block varies, and with it the high-water mark.
  assert.ok(late <= early * 1.25, `${early} bytes, then ${late}`);
});

test('many people on a short survey are not turned down for links that they lack', async (t) => {
  const next = random(5);
  const answers = () => Array.from({ length: 10 }, () => 1 + Math.floor(5 * next()));
  const rows = [[...'abcdefghij'], ...Array.from({ length: 25_000 }, answers)];
  const file = new File([rows.join('\n')], 'survey.csv');
  const { summary } = await start(t).analyze({ file, settings: { layer: 'users', link: 'same' } });
  assert.deepEqual([summary.tests, summary.edges], [(25_000 * 24_999) / 2, 0]);
});
