// Saving the result on show as one HTML file, and showing it again from there.
import { computed, effect, signal } from '@preact/signals';
import { kindOnShow, kindsOf, orderOnShow } from '../heatmap/kinds.ts';
import { engine, type Result, type Sharing } from '../state/engine.ts';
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

export interface PageOptions {
  ratings: boolean;
  /** Where people are the layer, whether numbers stand in for their ids. */
  replaceIds: boolean;
}

function sharingOf(shown: Result, { replaceIds }: PageOptions): Sharing {
  const kinds = kindsOf(shown);
  const first = kindOnShow(kinds);
  return {
    renumber: replaceIds ? crypto.getRandomValues(new Uint32Array(1))[0] : null,
    order: orderOnShow(shown),
    quantities: kinds
      .toSorted((a, b) => Number(b === first) - Number(a === first))
      .map(({ quantity }) => quantity),
  };
}

/** The view, less what is about a person whom the page does not name. */
function viewOf({ ratings, replaceIds }: PageOptions): View {
  const pieces = viewToShare(ratings ? [] : replaceIds ? ['user', 'node'] : ['user']);
  // A page has one result only, so its pieces need no stamps and its names no members.
  return { ...pieces, within: undefined, named_members: undefined, names: namesByNumber() };
}

export async function savePage(shown: Result, options: PageOptions): Promise<void> {
  if (import.meta.env.DEV) throw new Error('Only the built site can be saved: use npm start.');
  const [about, view] = [source.value as Source, viewOf(options)];
  const stem = (resultJob.value?.file.name ?? about.title).split('.')[0] || 'result';
  const snapshot = await engine.snapshot(options.ratings ? null : sharingOf(shown, options));
  const page = await writePage(await program(), {
    snapshot: new Blob([snapshot as BlobPart]),
    view,
    source: about,
  });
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
