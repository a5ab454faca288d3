// An engine's workers in Node.
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { EngineOptions } from './queue.ts';
import { threadCount } from './threads.ts';

const spawn: EngineOptions['spawn'] = (onError) => {
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(new URL('./node-worker.js', import.meta.url), {
    workerData: port2,
    transferList: [port2],
    // Flags such as --input-type are about the caller's script, and would stop this one.
    execArgv: [],
  });
  const died = (status: number) => onError(`it ended with status ${status}`);
  worker.on('error', (error: Error) => onError(error.message)).on('exit', died);
  return {
    // Node's ports are event targets, though its types for them differ from the browser's.
    port: port1 as unknown as MessagePort,
    terminate: () => void worker.off('exit', died).terminate(),
  };
};

export const nodeOptions = (threads?: number): EngineOptions => ({
  wasm: () => readFile(new URL('../pkg/biscm_bg.wasm', import.meta.url)),
  readers: () => readFile(new URL('../pkg/biscm_readers.wasm', import.meta.url)),
  spawn,
  threads: threadCount(availableParallelism(), threads),
});
