// A fresh clone and the npm package, used outside the checkout as the manual says.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/programs.js';
import { files, listen } from '../../scripts/server.js';
import { COMMANDS, snippet } from '../node/docs.js';
import { freshClone, scratch, shell, userEnvironment } from '../node/scratch.js';
import { planted } from './data.js';
import { choose, file, linkCount, open, settle } from './harness.js';

const PATH = userEnvironment()
  .PATH.split(delimiter)
  .filter((folder) => !/cargo|rust/.test(folder))
  .join(delimiter);
const withoutRust = { PATH, npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
const tool = (name) => JSON.stringify(join(root, 'node_modules', '.bin', name));

/** Starts a server by `command`, until the test ends, and returns the address that it prints. */
async function serve(t, folder, command) {
  const child = spawn('sh', ['-c', `${command} 2>&1`], {
    cwd: folder,
    env: userEnvironment({ ...withoutRust, NO_COLOR: '1' }),
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  t.after(() => child.exitCode === null && process.kill(-child.pid));
  let printed = '';
  return new Promise((resolve, reject) => {
    child.on('close', () => reject(new Error(`${command} ended:\n${printed}`)));
    child.stdout.on('data', (text) => {
      printed += text;
      const address = printed.match(/http:\/\/127\.0\.0\.1:\d+\//);
      if (address) resolve(address[0]);
    });
  });
}

async function assertServesThePage(t, url) {
  const page = await open(t, { url: `${url}#example=personality&v=1` });
  await settle(page);
  assert.equal(await linkCount(page), 41);
}

const newProject = (t) =>
  scratch(t, {
    'package.json': '{ "type": "module", "private": true }',
    'ratings.csv': planted(),
    'script.js': snippet('docs/packages.md', 'js', 'node:fs'),
    'page.js': snippet('docs/packages.md', 'js', 'document'),
    'index.html': '<!doctype html><input type="file"><script type="module" src="page.js"></script>',
  });

function assertRunsInNode(project) {
  const [, links] = shell(project, 'node script.js').match(/^(\d+) links in 3 communities\n$/);
  assert.equal(readFileSync(join(project, 'edges.csv'), 'utf8').trim().split('\n').length - 1, Number(links));
}

async function assertRunsInPage(t, url) {
  const page = await open(t, { url });
  await choose(page, file('ratings.csv', planted()));
  await page.getByText(/^(15 around film-\d+(; |$)){3}/).waitFor();
}

test('on a fresh clone, npm start alone serves the page', async (t) => {
  await assertServesThePage(t, await serve(t, freshClone(t), COMMANDS.start));
});

test('on a fresh clone, npm run build alone writes the site', async (t) => {
  const clone = freshClone(t);
  shell(clone, COMMANDS.build, withoutRust);
  const site = await listen(files(join(clone, 'dist')));
  t.after(site.close);
  await assertServesThePage(t, site.url);
});

test('npm run dev serves the page from its sources', async (t) => {
  await assertServesThePage(t, await serve(t, root, 'npm run dev -- --host 127.0.0.1'));
});

test('installed from a package file', async (t) => {
  const [clone, project] = [freshClone(t), newProject(t)];
  shell(clone, `${COMMANDS.dependencies} && ${COMMANDS.pack}`, withoutRust);
  const packed = readdirSync(clone).find((name) => name.endsWith('.tgz'));
  copyFileSync(join(clone, packed), join(project, packed));
  shell(project, COMMANDS.installPacked, withoutRust);

  await t.test('it runs in Node', () => assertRunsInNode(project));

  await t.test('npx biscm serves the page', async (t) =>
    assertServesThePage(t, await serve(t, project, COMMANDS.serve)),
  );

  await t.test('it runs in a bundled page', async (t) => {
    shell(project, `${tool('vite')} build`);
    const site = await listen(files(join(project, 'dist')));
    t.after(site.close);
    await assertRunsInPage(t, site.url);
  });

  await t.test('it runs under a development server', async (t) =>
    assertRunsInPage(t, await serve(t, project, `${tool('vite')} --host 127.0.0.1`)),
  );

  await t.test('its types accept the manual’s code, and refuse a wrong setting', () => {
    const wrong = `import { createEngine } from 'biscm';
      // @ts-expect-error
      createEngine().analyze({ file: new File([], ''), settings: { layer: 'films' } });`;
    writeFileSync(join(project, 'wrong.ts'), wrong);
    const check = `${tool('tsc')} --noEmit --strict --allowJs --checkJs --target es2022 wrong.ts`;
    const types = JSON.stringify(join(root, 'node_modules', '@types'));
    shell(project, `${check} script.js --module nodenext --lib es2022 --types node --typeRoots ${types}`);
    shell(project, `${check} page.js --module preserve`);
  });
});

test('installed from a git URL, it runs in Node and serves the page', async (t) => {
  const project = newProject(t);
  shell(project, COMMANDS.installFromGit, { ...withoutRust, REPOSITORY: pathToFileURL(freshClone(t)).href });
  assertRunsInNode(project);
  await assertServesThePage(t, await serve(t, project, COMMANDS.serve));
});
