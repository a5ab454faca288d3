// Ties the committed pkg/ to the sources that it was built from.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './programs.js';

/** The file in which `npm run wasm` records the fingerprint. */
export const stamp = join(root, 'pkg', 'sources.sha256');

/** A hash of every file that goes into the wasm modules, whatever the checkout's line ends. */
export function fingerprint() {
  const sources = readdirSync(join(root, 'src'), { recursive: true })
    .map((path) => `src/${path.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('.rs') && !path.startsWith('src/bin/'));
  const hash = createHash('sha256');
  const readers = ['Cargo.lock', 'Cargo.toml', 'src/lib.rs'].map((path) => `scripts/readers/${path}`);
  for (const path of ['.cargo/config.toml', 'Cargo.lock', 'Cargo.toml', ...readers, ...sources.sort()]) {
    hash.update(`${path}\0${readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n')}\0`);
  }
  return hash.digest('hex');
}
