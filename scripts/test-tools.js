// Gets the other programs that the tests drive: two browsers, and networkx and igraph to read our graph files back.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cache, find, findChromium, findFirefox, output, run } from './programs.js';

const BROWSERS = [
  { variable: 'CHROMIUM', locate: findChromium, debian: 'chromium', download: 'chrome@stable' },
  { variable: 'FIREFOX', locate: findFirefox, debian: 'firefox-esr', download: 'firefox@stable' },
];

/** Installs a missing browser: the system's package as root on Debian, or else a download into the cache. */
export function useBrowsers() {
  const missing = BROWSERS.filter(({ locate }) => !locate());
  if (missing.length === 0) return;
  if (process.getuid?.() === 0 && find('apt-get')) {
    const apt = ['--quiet', '--yes', '-o', 'DPkg::Lock::Timeout=300'];
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    const names = missing.map(({ debian }) => debian);
    run('apt-get', ['update', ...apt]);
    run('apt-get', ['install', ...apt, '--no-install-recommends', 'fonts-liberation', ...names], { env });
    return;
  }
  for (const { variable, download } of missing) {
    console.log(`Fetching ${download}. To use a browser that you have, set ${variable} to its path.`);
    const path = output('npx', [
      '--no',
      'browsers',
      'install',
      download,
      '--path',
      cache,
      '--format',
      '{{path}}',
    ]);
    if (!path) throw new Error(`Could not fetch ${download}. Install it, and set ${variable} to its path.`);
    process.env[variable] = path;
  }
}

/** Runs a Python script that may import networkx and igraph, and returns what it prints. */
export function python(script, ...args) {
  const program = find('python3', 'python');
  if (!program) throw new Error('The tests of GraphML and GEXF need Python 3, with pip.');
  const modules = join(cache, 'python');
  const wanted = { networkx: '>=3.2,<4', igraph: '>=0.11,<2' };
  for (const [name, versions] of Object.entries(wanted)) {
    if (existsSync(join(modules, name))) continue;
    run(program, ['-m', 'pip', 'install', '--quiet', '--target', modules, name + versions]);
  }
  const env = { ...process.env, PYTHONPATH: modules };
  return run(program, ['-c', script, ...args], { env, stdio: ['ignore', 'pipe', 'inherit'] }).toString();
}
