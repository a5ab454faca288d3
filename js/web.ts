// An engine's workers in a browser. The page and the npm package differ in how they find their files.
import type { EngineOptions } from './queue.ts';
import { threadCount } from './threads.ts';

export async function fetchBytes(url: URL | string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the site answered ${response.status}`);
  return response.arrayBuffer();
}

export function webOptions(
  newWorker: () => Worker,
  modules: Pick<EngineOptions, 'wasm' | 'readers'>,
  threads?: number,
): EngineOptions {
  return {
    ...modules,
    threads: threadCount(navigator.hardwareConcurrency, threads),
    spawn(onError) {
      const worker = newWorker();
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        onError(event.message || 'it could not start');
      });
      return { port: worker, terminate: () => worker.terminate() };
    },
  };
}
