// The engine on a browser's workers. The page and the npm package differ in how they find their files.
import { Engine, type EngineOptions } from './engine.ts';
import { threadCount } from './threads.ts';

export function webEngine(newWorker: () => Worker, wasm: EngineOptions['wasm'], threads?: number): Engine {
  return new Engine({
    wasm,
    threads: threadCount(navigator.hardwareConcurrency, threads),
    spawn(onError) {
      const worker = newWorker();
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        onError(event.message || 'it could not start');
      });
      return { port: worker, terminate: () => worker.terminate() };
    },
  });
}
