// Saving the result on show as one HTML file, and showing it again from there.
import { signal } from '@preact/signals';
import { engine } from '../state/engine.ts';
import { fail, openSaved, resultJob, saved } from '../state/run.ts';
import { restoreView, viewData } from '../state/view.ts';
import { saveFile } from '../ui/files.tsx';
import { findExample } from './examples.ts';
import { program } from './program.ts';
import { savedContents, writePage } from './saved-page.ts';

/** In a page saved from an example, whose data it is. */
export const savedCredit = signal<string | null>(null);

export async function savePage(options: { ratings: boolean }): Promise<void> {
  if (import.meta.env.DEV) throw new Error('Only the built site can be saved: use npm start.');
  const { file, origin } = resultJob.value ?? {};
  const view = viewData();
  const snapshot = new Blob([(await engine.snapshot(options)) as BlobPart]);
  const credit =
    origin && 'example' in origin ? (await findExample(origin.example)).credit : savedCredit.value;
  const name = `${file?.name.split('.')[0] || 'result'}-biscm${options.ratings ? '-with-ratings' : ''}.html`;
  saveFile(name, await writePage(await program(), { snapshot, view, credit }));
}

export async function showSavedResult(): Promise<void> {
  saved.value = true;
  try {
    const { snapshot, view, credit } = await savedContents();
    savedCredit.value = credit;
    await openSaved(new Uint8Array(await snapshot.arrayBuffer()));
    restoreView(view);
  } catch (error) {
    fail(error);
  }
}
