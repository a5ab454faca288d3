// The engine on a browser's workers. The page and the npm package differ in how they find their files.
import { Engine, type EngineOptions } from './engine.ts';

export function webEngine(newWorker: () => Worker, wasm: EngineOptions['wasm'], threads?: number): Engine {
  return new Engine({
    wasm,
    // Each worker holds its own copy of the ratings, so past a few they cost more memory than they save time.
    threads: threads ?? Math.min(navigator.hardwareConcurrency, 8),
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
