// The npm package in a bundled page. Bundlers know these two forms of `new URL`, and copy the files along.
/// <reference lib="esnext.disposable" preserve="true" />
import { Engine } from './engine.ts';
import { fetchBytes, webOptions } from './web.ts';

export * from './engine.ts';

const modules = {
  wasm: () => fetchBytes(new URL('../pkg/biscm_bg.wasm', import.meta.url)),
  readers: () => fetchBytes(new URL('../pkg/biscm_readers.wasm', import.meta.url)),
};

const newWorker = () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });

/** Starts an engine on `threads` workers: by default one for each core, up to 8. `close()` ends them. */
export const createEngine = ({ threads }: { threads?: number } = {}): Engine =>
  new Engine(webOptions(newWorker, modules, threads));
