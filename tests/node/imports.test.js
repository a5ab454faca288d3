// Imports run one way, between the files of js/ and www/, between their folders, and between the crate's modules.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/programs.js';

const sources = ['js', 'www'].flatMap((top) =>
  readdirSync(join(root, top), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => join(top, name)),
);

const imports = sources.flatMap((file) =>
  [...readFileSync(join(root, file), 'utf8').matchAll(/(?:from|import) '(\.[^'?]*\.tsx?)/g)].map(
    ([, path]) => [file, join(dirname(file), path)],
  ),
);

/** A cycle among `arcs`, as the path round it, or undefined. */
function cycleIn(arcs) {
  const done = new Set();
  function search(path) {
    const last = path.at(-1);
    if (path.indexOf(last) < path.length - 1) return path.slice(path.indexOf(last));
    if (done.has(last)) return undefined;
    for (const [from, to] of arcs) {
      const found = from === last && search([...path, to]);
      if (found) return found;
    }
    done.add(last);
  }
  return arcs.map(([from]) => search([from])).find(Boolean);
}

test('the search finds a cycle where there is one', () => {
  assert.deepEqual(cycleIn(['ab', 'bc', 'ad', 'cb']), ['b', 'c', 'b']);
  assert.ok(imports.length > sources.length);
});

test('no files import each other', () => assert.equal(cycleIn(imports)?.join(' → '), undefined));

test('no folders import each other', () => {
  const between = imports.map((arc) => arc.map(dirname)).filter(([from, to]) => from !== to);
  assert.equal(cycleIn(between)?.join(' → '), undefined);
});

test('no modules of the crate import each other', () => {
  const arcs = readdirSync(join(root, 'src'), { recursive: true })
    .filter((name) => name.endsWith('.rs') && !name.startsWith('bin'))
    .flatMap((name) => {
      const code = readFileSync(join(root, 'src', name), 'utf8').replace(/\/\/.*/g, '');
      const used = [...code.matchAll(/crate::(\w+|\{[^}]*)/g)].flatMap(([, names]) => names.match(/\w+/g));
      return used.map((module) => [name.match(/\w+/)[0], module]);
    })
    .filter(([from, to]) => from !== to);
  assert.ok(arcs.some(([from, to]) => from === 'projection' && to === 'model'));
  assert.equal(cycleIn(arcs)?.join(' → '), undefined);
});
