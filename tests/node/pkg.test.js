import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fingerprint, stamp } from '../../scripts/fingerprint.js';
import { read } from './docs.js';

test('pkg/ was built from the present sources', () => {
  assert.equal(readFileSync(stamp, 'utf8').trim(), fingerprint(), 'run `npm run wasm` and commit pkg/');
});

test('the wasm modules name no folder of the machine that built them', () => {
  for (const name of ['biscm_bg', 'biscm_readers']) {
    const module = readFileSync(new URL(`../../pkg/${name}.wasm`, import.meta.url), 'latin1');
    assert.deepEqual(module.match(/\/(home|Users|root|tmp)\/\w+|\.cargo[\\/]|registry[\\/]src/g), null);
  }
});

test('the page and the command line read binary files with the same libraries', () => {
  const versions = (lock) => read(lock).match(/^name = "(ambers|calamine|dta)"\s+version = .*$/gm);
  assert.deepEqual(versions('scripts/readers/Cargo.lock'), versions('Cargo.lock'));
});

test('the module comes with the notices of its crates, and none is under the GPL', () => {
  const crates = new Map(
    [
      ...(read('pkg/biscm-licences.txt') + read('pkg/biscm-readers-licences.txt')).matchAll(
        /^([\w-]+) \d\S* \((.*)\)$/gm,
      ),
    ].map((line) => line.slice(1)),
  );
  const [, direct] = read('Cargo.toml').split(/^\[dependencies\]$|^\[target/m);
  for (const name of direct.match(/^[\w-]+(?= = (?!.*optional))/gm)) assert.ok(crates.has(name), name);
  for (const [name, licence] of crates) assert.doesNotMatch(licence, /GPL/, name);
});
