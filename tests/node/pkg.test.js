import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fingerprint, stamp } from '../../scripts/fingerprint.js';

test('pkg/ was built from the present sources', () => {
  assert.equal(readFileSync(stamp, 'utf8').trim(), fingerprint(), 'run `npm run wasm` and commit pkg/');
});

test('the wasm module names no folder of the machine that built it', () => {
  const module = readFileSync(new URL('../../pkg/biscm_bg.wasm', import.meta.url), 'latin1');
  assert.deepEqual(module.match(/\/(home|Users|root|tmp)\/\w+|\.cargo[\\/]|registry[\\/]src/g), null);
});
