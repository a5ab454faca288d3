// Installs the npm packages on a fresh clone, or after the lock file has changed.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './programs.js';

const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function usePackages() {
  if (changed('node_modules/.package-lock.json') >= changed('package-lock.json')) return;
  run('npm', ['ci', '--include=dev', '--ignore-scripts']);
}
