// The command line when the world goes wrong: nothing half-made is left as if it were whole.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { planted } from '../browser/data.js';
import { biscm, program } from './command.js';
import { scratch } from './scratch.js';

const unix = { skip: process.platform === 'win32' };

/** Every entry of `folder`, hidden ones too, with its contents. */
const contents = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { withFileTypes: true }).map((entry) => [
      entry.name,
      entry.isFile() && readFileSync(join(folder, entry.name), 'utf8'),
    ]),
  );

/** A folder with ratings.csv and, in out/, a whole earlier result. */
function withEarlierResult(t, files) {
  const folder = scratch(t, { 'ratings.csv': planted(), ...files });
  assert.equal(biscm(folder, 'analyze', 'ratings.csv', '--out', 'out').status, 0);
  const earlier = contents(join(folder, 'out'));
  return { folder, assertUntouched: () => assert.deepEqual(contents(join(folder, 'out')), earlier) };
}

const shell = (folder, script) => spawnSync('sh', ['-c', script, program], { cwd: folder, encoding: 'utf8' });

function assertRefused({ status, stderr }, cause) {
  assert.equal(status, 2, stderr);
  assert.match(stderr, cause);
  assert.doesNotMatch(stderr, /panicked/);
}

test('a disk that fills part-way leaves the earlier result whole', unix, (t) => {
  const { folder, assertUntouched } = withEarlierResult(t, { 'other.csv': planted({ seed: 2 }) });
  // A limit on file size fails a write just as a full disk does, and needs no privilege.
  const run = shell(folder, 'trap "" XFSZ; ulimit -f 8; exec "$0" analyze other.csv --out out');
  assertRefused(run, /out.*File too large/);
  assertUntouched();
});

test('a full disk behind standard output is an error', { skip: !existsSync('/dev/full') }, (t) => {
  const folder = scratch(t, { 'ratings.csv': planted() });
  for (const command of ['analyze ratings.csv --json', 'recommend ratings.csv --for person-1']) {
    assertRefused(shell(folder, `exec "$0" ${command} > /dev/full`), /No space left/);
  }
});

for (const stream of ['stdout', 'stderr']) {
  test(`a closed pipe on ${stream} ends quietly`, async (t) => {
    const folder = scratch(t, { 'ratings.csv': planted() });
    const child = spawn(program, ['recommend', 'ratings.csv'], { cwd: folder });
    let printed = '';
    child[stream].destroy();
    child[stream === 'stdout' ? 'stderr' : 'stdout'].on('data', (text) => {
      printed += text;
    });
    assert.deepEqual(await once(child, 'close'), [0, null]);
    assert.doesNotMatch(printed, /panicked|Broken pipe/);
  });
}

/** Starts a long run of `sample` into samples/ through a shell, and waits until it is writing. */
async function sampling(t, folder, prelude = '') {
  const watcher = watch(join(folder, 'samples'));
  t.after(() => watcher.close());
  const script = `${prelude} exec "$0" sample ratings.csv --count 100000 --out samples`;
  const child = spawn('sh', ['-c', script, program], { cwd: folder, stdio: 'ignore' });
  t.after(() => child.kill('SIGKILL'));
  await once(watcher, 'change');
  return child;
}

test('a signal while it writes leaves the earlier result, and no litter', unix, async (t) => {
  const folder = scratch(t, { 'ratings.csv': planted() });
  assert.equal(biscm(folder, 'sample', 'ratings.csv', '--out', 'samples').status, 0);
  const earlier = contents(join(folder, 'samples'));
  for (const [signals, prelude, status] of [
    [['SIGINT'], '', 130],
    [['SIGTERM'], '', 143],
    [['SIGHUP'], '', 129],
    // As under nohup, the hang-up goes unheard.
    [['SIGHUP', 'SIGTERM'], 'trap "" HUP;', 143],
  ]) {
    const child = await sampling(t, folder, prelude);
    for (const signal of signals) child.kill(signal);
    assert.deepEqual(await once(child, 'close'), [status, null]);
    assert.deepEqual(contents(join(folder, 'samples')), earlier);
  }
});

test('a folder holds one run, and keeps whatever biscm did not write', (t) => {
  const folder = scratch(t, { 'ratings.csv': planted(), 'other.csv': planted({ seed: 2 }) });
  const run = (...args) => biscm(folder, ...args, '--quiet');
  const listed = (name) => readdirSync(join(folder, name)).filter((file) => !file.startsWith('.'));

  run('sample', 'ratings.csv', '--count', '3', '--out', 'samples');
  writeFileSync(join(folder, 'samples', 'sample-9.csv'), 'mine');
  assert.equal(run('sample', 'other.csv', '--out', 'samples').status, 0);
  assert.deepEqual(listed('samples'), ['sample-1.csv', 'sample-9.csv']);
  assertRefused(run('sample', 'samples/sample-1.csv', '--out', 'samples'), /sample-1\.csv.*input/);

  run('analyze', 'ratings.csv', '--out', 'out', '--export', 'graphml,methods,settings');
  writeFileSync(join(folder, 'out', 'methods.txt'), 'edited');
  assert.equal(run('analyze', 'other.csv', '--out', 'out', '--settings', 'out/settings.json').status, 0);
  const extras = listed('out').filter((name) => /graph|methods|settings/.test(name));
  assert.deepEqual(extras, ['methods.txt', 'settings.json']);

  writeFileSync(join(folder, 'out', 'nodes.csv'), 'edited');
  const before = contents(join(folder, 'out'));
  assertRefused(run('diagnose', 'ratings.csv', '--out', 'out'), /results of biscm analyze/);
  assertRefused(run('analyze', 'ratings.csv', '--out', 'out'), /nodes\.csv/);
  assert.deepEqual(contents(join(folder, 'out')), before);
});

test('- is standard input, packed or not', (t) => {
  const folder = scratch(t, { 'ratings.csv': planted() });
  const wanted = biscm(folder, 'analyze', 'ratings.csv', '--json').stdout;
  assert.ok(JSON.parse(wanted).edges > 0);
  for (const input of [planted(), gzipSync(planted())]) {
    assert.equal(spawnSync(program, ['analyze', '-', '--json'], { input, encoding: 'utf8' }).stdout, wanted);
  }
});

test('the probabilities of too many cells are refused, with their size', (t) => {
  const rows = Array.from({ length: 120_000 }, (_, at) => `u${at >> 1},i${(at * 7) % 50_000}`);
  const folder = scratch(t, { 'wide.csv': ['user,item', ...rows].join('\n') });
  const run = biscm(folder, 'analyze', 'wide.csv', '--out', 'out', '--export', 'probabilities');
  assertRefused(run, /3,000,000,000 cells.* 120\.0 GB/);
  assert.deepEqual(contents(join(folder, 'out')), {});
});

test('bad input or settings are refused by their cause, and the earlier result stays', (t) => {
  const { folder, assertUntouched } = withEarlierResult(t, {
    'empty.csv': '',
    'cut.json': '{"format": 1, "alpha": 0.',
    'newer.json': '{"format": 3, "novelty": true}',
    'misspelt.json': '{"format": 1, "alpah": 0.01}',
  });
  for (const [args, cause] of [
    [['empty.csv'], /empty/],
    [['absent.csv'], /absent\.csv/],
    [['ratings.csv', '--alpha', '0.7'], /alpha/i],
    [['ratings.csv', '--settings', 'cut.json'], /settings/],
    [['ratings.csv', '--settings', 'newer.json'], /newer/],
    [['ratings.csv', '--settings', 'misspelt.json'], /alpah/],
  ]) {
    assertRefused(biscm(folder, 'analyze', ...args, '--out', 'out'), cause);
    assertUntouched();
  }
});
