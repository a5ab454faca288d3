// The command line, built from this checkout.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { root, run } from '../../scripts/programs.js';
import { useRust } from '../../scripts/rust.js';

useRust();
// Under `npm test`, `cargo test` has built it already.
if (!process.env.BISCM_BUILT) run('cargo', ['build', '--quiet', '--bin', 'biscm']);

export const target = process.env.CARGO_TARGET_DIR ?? join(root, 'target');
export const program = join(target, 'debug', 'biscm');

/** Variables under which a shell finds it. */
export const onPath = { PATH: dirname(program) + delimiter + process.env.PATH };

/** Runs `biscm` in `folder`. */
export const biscm = (folder, ...args) => spawnSync(program, args, { cwd: folder, encoding: 'utf8' });

/** Runs `biscm analyze`, which must succeed, and returns a reader of the files that it wrote. */
export function analyze(folder, ...args) {
  const out = mkdtempSync(join(folder, 'out-'));
  const { status, stderr } = biscm(folder, 'analyze', ...args, '--out', out);
  assert.equal(status, 0, stderr);
  return (name) => readFileSync(join(out, name), 'utf8');
}
