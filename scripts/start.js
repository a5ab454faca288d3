// `npm start`: installs, builds and serves the page. Needs Node alone, since pkg/ is committed.
import { run } from './programs.js';

run(process.execPath, ['scripts/build.js', '--logLevel', 'warn']);
await import('./serve.js');
