// The crate and the command line, installed outside the checkout.
import assert from 'node:assert/strict';
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { planted } from '../browser/data.js';
import { biscm, program, target } from './command.js';
import { COMMANDS } from './docs.js';
import { freshClone, scratch, shell } from './scratch.js';

// Unoptimised builds in the checkout's target folder reuse the dependencies, which saves minutes.
const reuse = { CARGO_TARGET_DIR: target, CARGO_INCREMENTAL: '0' };
const QUICK = '--debug --config profile.dev.package.biscm.opt-level=0';

function assertInstalls(t, source, command, variables) {
  const folder = scratch(t, { 'ratings.csv': planted() });
  const expected = biscm(folder, 'analyze', 'ratings.csv', '--json').stdout;
  // The install overwrites or moves the checkout's own program, which other tests use.
  renameSync(program, `${program}.own`);
  try {
    shell(source, `${command} ${QUICK}`, { ...reuse, ...variables, CARGO_INSTALL_ROOT: folder });
  } finally {
    renameSync(`${program}.own`, program);
  }
  assert.equal(shell(folder, 'bin/biscm analyze ratings.csv --json'), expected);
}

test('the packaged crate holds no site or data, and installs and documents itself', (t) => {
  const folder = scratch(t);
  // Installing it below is the build that `cargo package` would try.
  shell(freshClone(t), `${COMMANDS.cargoPackage} --no-verify`, { CARGO_TARGET_DIR: folder });
  const listing = shell(folder, 'tar -tzf package/biscm-*.crate');
  assert.match(listing, /LICENSE/);
  assert.doesNotMatch(listing, /\/(public|www|pkg)\//);

  const crate = scratch(t);
  shell(crate, 'tar -xzf "$FOLDER"/package/biscm-*.crate --strip-components 1', { FOLDER: folder });
  assertInstalls(t, crate, COMMANDS.cargoInstall);
  shell(crate, COMMANDS.cargoDoc, reuse);
  assert.match(readFileSync(join(target, 'doc', 'biscm', 'index.html'), 'utf8'), /rust-example-rendered/);
});

test('the command line installs from a git URL', (t) => {
  assertInstalls(t, scratch(t), COMMANDS.cargoInstallFromGit, {
    REPOSITORY: pathToFileURL(freshClone(t)).href,
  });
});
