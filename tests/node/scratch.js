// Folders outside the checkout, and commands run in them as a user would.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { root } from '../../scripts/programs.js';

/** A folder that holds `files` (name to contents), and goes when the test `t` ends. */
export function scratch(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'biscm-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}

/** The environment without what `npm test` adds, which would lead npm back to this checkout. */
export const userEnvironment = (variables) => ({
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_TEST)/.test(name),
    ),
  ),
  PATH: process.env.PATH.replaceAll(/[^:]*node_modules\/\.bin:/g, ''),
  ...variables,
});

/** Runs a line of shell in `folder`, which must succeed, and returns what it prints. */
export function shell(folder, command, variables) {
  const options = { cwd: folder, env: userEnvironment(variables), encoding: 'utf8', timeout: 900_000 };
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command], options);
  assert.equal(status, 0, `${command}\n${stdout}${stderr}`);
  return stdout;
}

/** A git repository of the checkout as it stands, with nothing built or installed. */
export function freshClone(t) {
  const folder = scratch(t);
  const made = ['.git', 'node_modules', 'target', 'dist', 'lib'];
  cpSync(root, folder, { recursive: true, filter: (path) => !made.includes(relative(root, path)) });
  const author = '-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false';
  shell(folder, `git init --quiet && git add --all && git ${author} commit --quiet --message Test`);
  return folder;
}
