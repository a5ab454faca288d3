// `npm run bench`: see docs/performance.md.
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { run } from '../scripts/programs.js';
import { useRust } from '../scripts/rust.js';
import * as browser from './browser.js';
import * as command from './command.js';
import { everyFormat } from './formats.js';
import { generated, SHAPES } from './generate.js';
import * as node from './package.js';
import * as page from './page.js';
import { precision } from './precision.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    via: { type: 'string', default: 'page,browser,node,command' },
    features: { type: 'boolean' },
    precision: { type: 'boolean' },
    runs: { type: 'string', default: '1' },
    threads: { type: 'string' },
    settings: { type: 'string' },
    peer: { type: 'string', multiple: true, default: [] },
  },
});

const suite = ({ features, stages }) => (options.features ? features : stages);
const INTERFACES = {
  page: suite(page),
  browser: suite(browser),
  node: options.precision ? precision : suite(node),
  command: suite(command),
};
const settings = options.settings && { format: 2, ...JSON.parse(options.settings) };
const via = options.precision ? ['node'] : options.via.split(',');

function pathOf(input) {
  if (input === 'formats') return everyFormat();
  if (input in SHAPES) return generated(input);
  const path = resolve(process.env.INIT_CWD ?? '', input);
  if (existsSync(path)) return path;
  console.error(`${input} is neither a file nor one of: formats, ${Object.keys(SHAPES).join(', ')}`);
  process.exit(2);
}

/** The median of each figure over the runs. */
async function median(measure) {
  const runs = [];
  while (runs.length < Number(options.runs)) runs.push(await measure());
  const middle = (name) => runs.map((figures) => figures[name]).sort((a, b) => a - b)[runs.length >> 1];
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, middle(name)]));
}

function print(title, columns) {
  const names = new Set(Object.values(columns).flatMap(Object.keys));
  const text = (value = '') => (typeof value === 'number' && value % 1 ? value.toFixed(3) : `${value}`);
  const line = (head, cells) =>
    console.log(head.padEnd(30) + cells.map((cell) => text(cell).padStart(10)).join(''));
  line(`\n${title}`.padEnd(31), Object.keys(columns));
  for (const name of names)
    line(
      name,
      Object.values(columns).map((figures) => figures[name]),
    );
}

const paths = (positionals.length > 0 ? positionals : ['dense-100k', 'sparse-100k', 'dense-1m']).flatMap(
  pathOf,
);
if (via.includes('command')) {
  useRust();
  run('cargo', ['build', '--quiet', '--release']);
}
if (via.includes('node')) run('npm', ['run', '--silent', 'prepare']);
if (via.includes('page') || via.includes('browser')) await browser.prepare();

for (const path of paths) {
  const columns = {};
  for (const name of via)
    columns[name] = await median(() => INTERFACES[name](path, { threads: options.threads, settings }));
  print(basename(path), columns);
  for (const peer of options.peer) {
    const seconds = await command.peer(peer, path);
    const ratio = columns.page && `, ${Math.round(seconds / columns.page['drop to links'])} times the page's`;
    console.log(`${peer}: ${seconds.toFixed(1)} s${ratio ?? ''}`);
  }
}
