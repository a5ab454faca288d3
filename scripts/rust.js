// Gets what Rust needs to build for the page.
import { existsSync } from 'node:fs';
import { find, output, run } from './programs.js';

export const WASM = 'wasm32-unknown-unknown';
/** Cargo's flags for the library with its binding, and nothing native. */
export const BINDING = ['--no-default-features', '--features', 'wasm'];
/** The crate of the second module. */
export const READERS = 'scripts/readers/Cargo.toml';

/** Adds the wasm target to the toolchain, if it lacks it. */
export function useRust() {
  if (existsSync(output('rustc', ['--print', 'target-libdir', '--target', WASM]) ?? '')) return;
  if (!find('rustup')) {
    console.error(
      `This needs Rust with the ${WASM} target. Install rustup (https://rustup.rs) and try again.`,
    );
    process.exit(1);
  }
  run('rustup', ['target', 'add', WASM]);
}
