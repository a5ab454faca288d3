// `npm run wasm`: builds pkg/. With `-- --quick`, skips the slow optimisations, for development only.
import { copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { fingerprint, stamp } from './fingerprint.js';
import { crateLicences } from './licences.js';
import { cache, output, root, run } from './programs.js';
import { BINDING, READERS, useRust, WASM } from './rust.js';

const { quick } = parseArgs({ options: { quick: { type: 'boolean' } } }).values;
const profile = quick ? 'release' : 'wasm';
const target = join(root, 'target');
const pkg = join(root, 'pkg');

/** Flags that keep this machine's folders out of the module's panic messages. */
function remappedPaths() {
  for (const manifest of ['Cargo.toml', READERS])
    run('cargo', ['fetch', '--target', WASM, '--manifest-path', manifest]);
  const registries = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  return [
    ...readdirSync(registries).map((name) => `${join(registries, name)}=crates`),
    `${output('rustc', ['--print', 'sysroot'])}=rust`,
  ].map((pair) => `--remap-path-prefix=${pair}`);
}

useRust();
const sources = fingerprint();
const remapped = ['--config', `target.${WASM}.rustflags=${JSON.stringify(remappedPaths())}`];

run('cargo', [
  ...['rustc', '--lib', '--crate-type', 'cdylib', '--target', WASM, '--profile', profile, ...BINDING],
  // An incremental build leaves all inlining to LLVM, which makes the module smaller too.
  ...['--target-dir', target, '--config', 'profile.release.incremental=true'],
  ...remapped,
]);

const readersTarget = join(cache, 'readers-target');
const readers = join(pkg, 'biscm_readers.wasm');
run('cargo', [
  ...['build', '--release', '--locked', '--target', WASM, '--manifest-path', READERS],
  ...['--target-dir', readersTarget, ...remapped],
]);
copyFileSync(join(readersTarget, WASM, 'release', 'biscm_readers.wasm'), readers);

run('cargo', [
  ...['run', '--quiet', '--release', '--locked', '--manifest-path', 'scripts/bindgen/Cargo.toml'],
  ...['--target-dir', join(cache, 'bindgen-target'), '--', join(target, WASM, profile, 'biscm.wasm'), pkg],
]);
rmSync(join(pkg, 'biscm_bg.wasm.d.ts'));

function optimise(module, flags) {
  // Sorted by name, the copies of a generic function lie together, which saves a twentieth once gzipped.
  const last = ['--reorder-functions-by-name', '--strip-debug', '--strip-producers'];
  run('npx', ['wasm-opt', ...flags, ...last, module, '-o', module]);
}

if (!quick) {
  optimise(join(pkg, 'biscm_bg.wasm'), [
    ...['-O3', '--code-folding', '-O3', '--low-memory-unused', '--zero-filled-memory'],
    '--flexible-inline-max-function-size=0',
    // V8 optimises a function only between calls, so the inner loops must stay functions of their own.
    '--one-caller-inline-max-function-size=20',
  ]);
  optimise(readers, ['-O2']);
}
writeFileSync(join(pkg, 'biscm-licences.txt'), crateLicences('Cargo.toml', 'biscm_bg.wasm'));
writeFileSync(join(pkg, 'biscm-readers-licences.txt'), crateLicences(READERS, 'biscm_readers.wasm'));
writeFileSync(stamp, `${quick ? 'quick build' : sources}\n`);
