// The code in the manual, for the tests that run it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/programs.js';

export const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const read = (page) => readFileSync(join(root, page), 'utf8').replaceAll('\r\n', '\n');

/** The fenced blocks of `page`. A word after the language names the file that the block shows. */
export const blocks = (page) =>
  [...read(page).matchAll(/^```(\w*) ?(\S*)\n(.*?)^```$/gms)].map(([, language, name, code]) => ({
    language,
    name,
    code,
  }));

/** The one block of `page` in `language` that holds `text`. */
export function snippet(page, language, text = '') {
  const found = blocks(page).filter((block) => block.language === language && block.code.includes(text));
  assert.equal(found.length, 1, `${language} blocks with "${text}" in ${page}`);
  return found[0].code;
}

/** The commands in a block of shell, without comments. */
export const commandsIn = (code) =>
  code
    .replaceAll('\\\n', '')
    .split('\n')
    .map((line) => line.replace(/(^|\s+)# .*/, ''))
    .filter(Boolean);

/** The manual's commands that take more than a folder of files. Each is run by a test that takes it from here. */
export const COMMANDS = {
  start: 'npm start',
  build: 'npm run build',
  dependencies: 'npm ci',
  pack: 'npm pack',
  installPacked: 'npm install ./biscm-0.2.0.tgz',
  installFromGit: 'npm install "git+$REPOSITORY"',
  serve: 'npx biscm',
  cargoInstall: 'cargo install --locked --path .',
  cargoInstallFromGit: 'cargo install --locked --git "$REPOSITORY" biscm',
  cargoPackage: 'cargo package --locked',
  cargoDoc: 'cargo doc --lib --no-deps',
};

/** Benchmarks are run by bench.test.js, on a small file. */
export const isBenchmark = (command) => /^npm run bench\b/.test(command);
