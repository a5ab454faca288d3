// Saving the result on show as one HTML file, and showing it again from there.
import { computed, effect, signal } from '@preact/signals';
import { engine } from '../state/engine.ts';
import { type View, view } from '../state/kept.ts';
import { namesByNumber } from '../state/names.ts';
import { fail, openSaved, publishedOf, resultJob, saved } from '../state/run.ts';
import { viewToShare } from '../state/view.ts';
import { saveFile } from '../ui/files.tsx';
import { store, stored } from './entries.ts';
import { program } from './program.ts';
import { type Source, savedContents, writePage } from './saved-page.ts';

export const savedSource = signal<Source | null>(null);

/** What data the result on show is of. */
export const source = computed((): Source | null => {
  const [task, from] = [resultJob.value, publishedOf(resultJob.value)];
  return task ? { title: from?.title ?? task.file.name, credit: from?.credit } : savedSource.value;
});

export async function savePage(options: { ratings: boolean }): Promise<void> {
  if (import.meta.env.DEV) throw new Error('Only the built site can be saved: use npm start.');
  const about = source.value as Source;
  const view = {
    ...viewToShare(options.ratings ? [] : ['user']),
    named_members: undefined,
    names: namesByNumber(),
  };
  const snapshot = new Blob([(await engine.snapshot(options)) as BlobPart]);
  const stem = (resultJob.value?.file.name ?? about.title).split('.')[0] || 'result';
  const page = await writePage(await program(), { snapshot, view, source: about });
  saveFile(`${stem}-biscm${options.ratings ? '-with-ratings' : ''}.html`, page);
}

export async function showSavedResult(): Promise<void> {
  saved.value = true;
  try {
    const contents = await savedContents();
    // Each saved page has a nonce of its own, under which its view outlasts a reload.
    const id = `page ${document.querySelector<HTMLScriptElement>('#saved-script')?.nonce}`;
    savedSource.value = contents.source;
    view.value = stored<View>(id) ?? contents.view;
    await openSaved(new Uint8Array(await contents.snapshot.arrayBuffer()));
    effect(() => store(id, view.value));
  } catch (error) {
    fail(error);
  }
}
