// The notices of the Rust crates inside the wasm modules, which must travel with them.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run } from './programs.js';
import { BINDING, READERS, WASM } from './rust.js';

const cargo = (...args) =>
  run('cargo', [...args, '--locked'], {
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: 1 << 26,
  }).toString();

/** A crate's licence texts. Where it offers MIT among others, that one, with any that apply as well. */
function notices(folder) {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  const offersMit = files.some((name) => /mit/i.test(name));
  return files
    .filter((name) => !(offersMit && /apache|zlib|0bsd|cc0|copying/i.test(name)))
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n').trim());
}

function linkedCrates(manifest) {
  const ask = (...args) =>
    cargo(...args, '--manifest-path', manifest, ...(manifest === READERS ? [] : BINDING));
  const tree = ask('tree', '--target', WASM, '--edges', 'normal,no-proc-macro', '--prefix', 'none');
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const { packages } = JSON.parse(ask('metadata', '--format-version', '1', '--filter-platform', WASM));
  return packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`));
}

/** The notices for the `module` that is built from `manifest`. */
export function crateLicences(manifest, module) {
  const holders = new Map();
  for (const { name, version, license, manifest_path } of linkedCrates(manifest)) {
    const text = notices(dirname(manifest_path)).join('\n\n') || 'The crate comes with no licence file.';
    holders.set(text, [...(holders.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...holders].map(([text, names]) => `${'='.repeat(80)}\n${names.join('\n')}\n\n${text}\n`);
  return [`${module} holds these Rust crates.\n`, ...sections].join('\n');
}
