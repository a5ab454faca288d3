// Times the command line, and any other program.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../scripts/programs.js';
import { EXPORTS, VARIATIONS } from './features.js';

const biscm = join(root, 'target', 'release', 'biscm');
const out = join(root, 'target', 'bench', 'out');

/** A process's peak resident memory so far in MB, where Linux tells it. */
export function peakMemory(pid) {
  try {
    return Math.round(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] * 1.024e-3);
  } catch {
    return undefined;
  }
}

async function execute(program, args, options) {
  const start = performance.now();
  const child = spawn(program, args, options);
  const run = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (text) => {
      run[name] = (run[name] + text).slice(-1e4);
    });
  }
  const watch = setInterval(() => {
    run.memory = peakMemory(child.pid) ?? run.memory;
  }, 10);
  const [status] = await once(child, 'close');
  clearInterval(watch);
  return { ...run, status, seconds: (performance.now() - start) / 1000 };
}

export async function stages(path, { threads, settings }) {
  const saved = `${out}.json`;
  mkdirSync(dirname(saved), { recursive: true });
  writeFileSync(saved, JSON.stringify(settings ?? { format: 2 }));
  const flags = ['--json', '--settings', saved, ...(threads ? ['--threads', threads] : [])];
  const run = await execute(biscm, ['analyze', path, ...flags]);
  if (run.status !== 0) throw new Error(run.stderr);
  const times = [...run.stderr.split('Seconds:')[1].matchAll(/(\w+) (\d+\.\d+)/g)];
  return {
    ...Object.fromEntries(times.map(([, stage, seconds]) => [stage, Number(seconds)])),
    total: run.seconds,
    links: JSON.parse(run.stdout).edges,
    'resident MB': run.memory,
  };
}

/** The seconds of whole commands, each of which reads and fits afresh. */
export async function features(path) {
  const commands = {
    analyze: ['analyze'],
    'recommend one': ['recommend', '--for', '1'],
    'recommend all': ['recommend'],
    sample: ['sample', '--out', out],
    shuffle: ['sample', '--fixed', '--out', out],
    'model check': ['diagnose'],
    motifs: ['diagnose', '--out', out],
    'all exports but probabilities': ['analyze', '--out', out, '--export', EXPORTS.join()],
    ...Object.fromEntries(
      VARIATIONS.map(([key, value]) => [
        `${key} ${value}`,
        ['analyze', `--${key}`, ...(value === true ? [] : [value])],
      ]),
    ),
  };
  const seconds = {};
  for (const [name, args] of Object.entries(commands)) {
    const run = await execute(biscm, [...args, path]);
    seconds[name] = run.status === 2 ? 'refused' : run.seconds;
    rmSync(out, { recursive: true, force: true });
  }
  return seconds;
}

/** The seconds that a shell command takes on `$FILE`: those it prints as JSON, or else its whole run. */
export async function peer(command, path) {
  const run = await execute(command, [], { shell: true, env: { ...process.env, FILE: path } });
  if (run.status !== 0) throw new Error(run.stderr);
  return Number(run.stdout.match(/"seconds": *([\d.]+)/)?.[1] ?? run.seconds);
}
