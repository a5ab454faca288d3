// Finds and runs the programs that the project's scripts and tests rely on.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

/** The checkout. */
export const root = dirname(import.meta.dirname);

/** Where tools that we fetch or build are kept, for every checkout on this machine. */
export const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'biscm');

/** The first of `names` that exists, as a path or on PATH. */
export function find(...names) {
  const folders = ['', ...process.env.PATH.split(delimiter)];
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names
    .filter(Boolean)
    .flatMap((name) => folders.map((folder) => join(folder, name + suffix)))
    .find((path) => existsSync(path));
}

export const findChromium = () =>
  find(
    process.env.CHROMIUM,
    'chromium',
    'google-chrome',
    'chromium-browser',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:/Program Files/Google/Chrome/Application/chrome',
  );

export const findFirefox = () =>
  find(
    process.env.FIREFOX,
    'firefox-esr',
    'firefox',
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:/Program Files/Mozilla Firefox/firefox',
  );

function spawn(program, args, options) {
  const shell = process.platform === 'win32' && ['npm', 'npx'].includes(program);
  return spawnSync(program, args, { cwd: root, shell, ...options });
}

/** Runs a program in the checkout with its output shown, and ends this script if it fails. */
export function run(program, args, options = {}) {
  const { status, error, stdout } = spawn(program, args, { stdio: 'inherit', ...options });
  if (status === 0) return stdout;
  console.error(`Failed: ${program} ${args.join(' ')}${error ? ` (${error.message})` : ''}`);
  process.exit(status || 1);
}

/** What a program prints, or null if it is missing or fails. */
export function output(program, args) {
  const { status, stdout } = spawn(program, args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : null;
}
