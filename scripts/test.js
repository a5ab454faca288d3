// `npm test`: gets what the checks need, then runs them all, the quickest first.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { usePackages } from './packages.js';
import { root, run } from './programs.js';
import { BINDING, useRust, WASM } from './rust.js';
import { useBrowsers } from './test-tools.js';

function step(program, args, options) {
  console.log(`\n$ ${program} ${args.join(' ')}`);
  run(program, args, options);
}

const withEnv = (variables) => ({ env: { ...process.env, ...variables } });
const testsIn = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith('.test.js'))
    .map((name) => `${folder}/${name}`);

usePackages();
useRust();
useBrowsers();

step('npm', ['run', '--silent', 'lint']);
step('cargo', ['fmt', '--check']);
step('cargo', ['clippy', '--locked', '--all-targets', '--', '-D', 'warnings']);
step('cargo', ['clippy', '--locked', '--lib', '--target', WASM, ...BINDING, '--', '-D', 'warnings']);
for (const crate of ['scripts/bindgen', 'scripts/readers', 'tests/fuzz']) {
  const manifest = ['--manifest-path', `${crate}/Cargo.toml`];
  step('cargo', ['fmt', '--check', ...manifest]);
  step('cargo', ['clippy', ...manifest, '--target-dir', 'target', '--', '-D', 'warnings']);
}
step('cargo', ['doc', '--locked', '--lib', '--no-deps'], withEnv({ RUSTDOCFLAGS: '-D warnings' }));
step('cargo', ['test', '--locked']);
step('npm', ['run', '--silent', 'prepare']);
// One file at a time: an analysis takes every core.
step(
  process.execPath,
  [
    '--test',
    '--test-concurrency=1',
    '--test-timeout=900000',
    '--test-reporter=spec',
    ...['tests/node', 'tests/browser'].flatMap(testsIn),
  ],
  withEnv({ BISCM_BUILT: '1' }),
);
