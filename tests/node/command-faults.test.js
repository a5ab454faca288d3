// The command line when the world goes wrong: nothing half-made is left as if it were whole.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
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

test('Ctrl-C while it writes leaves the earlier result, and no litter', unix, async (t) => {
  const { folder, assertUntouched } = withEarlierResult(t);
  const watcher = watch(join(folder, 'out'));
  t.after(() => watcher.close());
  const child = spawn(program, ['sample', 'ratings.csv', '--count', '10000', '--out', 'out'], {
    cwd: folder,
    stdio: 'ignore',
  });
  await once(watcher, 'change');
  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'close'), [130, null]);
  assertUntouched();
});

test('bad input or settings are refused by their cause, and the earlier result stays', (t) => {
  const { folder, assertUntouched } = withEarlierResult(t, {
    'empty.csv': '',
    'cut.json': '{"format": 1, "alpha": 0.',
    'newer.json': '{"format": 2, "novelty": true}',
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
