import { PageEngine } from '../js/page-engine.ts';
import { fetchBytes, webOptions } from '../js/web.ts';
import InlineWorker from '../js/worker.ts?worker&inline';
import readersUrl from '../pkg/biscm_readers.wasm?url';
import { keepHistory, narrowPolicy } from './share/history.ts';
import { program } from './share/program.ts';
import { showSavedResult } from './share/save.ts';
import { isSavedPage } from './share/saved-page.ts';
import { mount } from './shell/App.tsx';

// The worker's code is inside this script, so that a saved page can start it from disk.
const newWorker = () => new InlineWorker();

function start(): void {
  const engine = new PageEngine(
    webOptions(newWorker, {
      wasm: async () => (await program()).wasm,
      readers: () => fetchBytes(readersUrl),
    }),
  );
  engine.warmUp();
  mount(engine);
}

if (isSavedPage()) {
  start();
  showSavedResult();
} else {
  // Workers take the policy that holds when they are made.
  narrowPolicy();
  start();
  keepHistory();
  // Once the files are in the browser's cache, so that none is downloaded twice. Without it, only offline use is lost.
  if (import.meta.env.PROD) {
    program()
      .then(() => navigator.serviceWorker?.register('service-worker.js'))
      .catch(() => {});
  }
}
