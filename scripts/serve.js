#!/usr/bin/env node
// `npx biscm`: serves the built page on loopback.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { files, listen } from './server.js';

const USUAL_PORT = 8642;
const USAGE = `Usage: npx biscm [--port NUMBER]

Serves the biscm page on this computer, on port ${USUAL_PORT} or else any free one.
To analyse files in a terminal, install the Rust command line: see docs/command-line.md in biscm's source.`;

async function serve() {
  const { port, help } = parseArgs({
    options: { port: { type: 'string' }, help: { type: 'boolean' } },
  }).values;
  if (help) return USAGE;
  const site = files(fileURLToPath(new URL('../dist', import.meta.url)));
  const { url } = await (port
    ? listen(site, Number(port))
    : listen(site, USUAL_PORT).catch(() => listen(site)));
  return `biscm is at ${url} (Ctrl-C stops it)`;
}

try {
  console.log(await serve());
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exitCode = 2;
}
