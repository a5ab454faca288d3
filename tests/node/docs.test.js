// The manual is true: its commands run, and its links lead somewhere.
import assert from 'node:assert/strict';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/programs.js';
import { planted } from '../browser/data.js';
import { onPath } from './command.js';
import { blocks, COMMANDS, commandsIn, isBenchmark, pages, read } from './docs.js';
import { scratch, shell } from './scratch.js';

const titles = Array.from({ length: 45 }, (_, i) => `film-${i},Title ${i},Genre ${i % 3}\n`).join('');
const runElsewhere = (command) =>
  [...Object.values(COMMANDS), 'npm test'].includes(command) || isBenchmark(command);
/** The other code that tests take from the manual: in install.test.js and hosting.test.js. */
const SNIPPETS = { 'docs/packages.md': 'js', 'docs/sharing.md': 'json' };

const anchors = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

for (const page of pages) {
  test(`the commands in ${page} run`, (t) => {
    const folder = scratch(t, { 'ratings.csv': planted(), 'titles.csv': `item,title,genre\n${titles}` });
    cpSync(join(root, 'public'), join(folder, 'public'), { recursive: true });
    for (const { language, name, code } of blocks(page)) {
      if (name) writeFileSync(join(folder, name), code);
      if (name || ['text', SNIPPETS[page]].includes(language)) continue;
      assert.equal(language, 'sh', `no test runs this block:\n${code}`);
      for (const command of commandsIn(code).filter((line) => !runElsewhere(line))) {
        assert.match(command, /^biscm /, 'no test runs this command');
        shell(folder, command, onPath);
      }
    }
  });

  test(`the links in ${page} lead somewhere`, () => {
    for (const [link, path, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? posix.join(posix.dirname(page), path) : page;
      assert.ok(existsSync(join(root, target)), link);
      if (anchor) assert.ok(anchors(target).includes(anchor), link);
    }
  });
}
