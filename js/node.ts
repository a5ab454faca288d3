// The npm package in Node.
/// <reference lib="dom" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />
import { Engine } from './engine.ts';
import { nodeOptions } from './node-options.ts';

export * from './engine.ts';

/**
 * Starts an engine on `threads` workers: by default one for each core, up to 8.
 * They keep the process alive until `close()`.
 */
export const createEngine = ({ threads }: { threads?: number } = {}): Engine =>
  new Engine(nodeOptions(threads));
