// Gets a Rust toolchain that can build for the page.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cache, find, output, run } from './programs.js';

export const WASM = 'wasm32-unknown-unknown';
/** Cargo's flags for the library with its binding, and nothing native. */
export const BINDING = ['--no-default-features', '--features', 'wasm'];
/** The crate of the second module. */
export const READERS = 'scripts/readers/Cargo.toml';
const VERSION = '1.96.0';
const own = join(cache, 'rust');

const hasTarget = () => existsSync(output('rustc', ['--print', 'target-libdir', '--target', WASM]) ?? '');

/** Puts a toolchain with the wasm target on this process's PATH, fetching what is missing. */
export function useRust() {
  // First on PATH, since a cargo called by its full path would still pick up another rustc.
  process.env.PATH = join(own, 'bin') + delimiter + process.env.PATH;
  if (hasTarget()) return;
  if (find('micromamba')) {
    const packages = [`rust=${VERSION}`, `rust-std-${WASM}=${VERSION}`];
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', own, '-c', 'conda-forge', ...packages]);
  } else if (find('rustup')) {
    run('rustup', ['target', 'add', WASM]);
  } else {
    console.error(
      `This needs Rust with the ${WASM} target. Install rustup (https://rustup.rs) and try again.`,
    );
    process.exit(1);
  }
}
