// What one entry of the browser's history holds. All of it goes when the tab closes.
//
// The user's own files are in `history.state`, which holds a handle to each and no copy. Chromium hands those back
// after a reload, but drops the whole state on Back or Forward. So the present entry carries the files of
// all, and the rest of the work is in session storage.
import type { View } from '../state/kept.ts';
import type { Origin } from '../state/run.ts';

/** The names of the user's own files. */
export type Needed = { file?: string; labels?: string };
export type Files = { file?: File; labels?: File };

/** Work as JSON. */
export interface Stored {
  own: Needed;
  /** Where the other files are, and whether their file of names is in use. */
  published?: { origin: Origin; data: string; labels: boolean };
  settings: string;
  view: View;
  /** Whether it has had a result. */
  settled: boolean;
}

/** A name for the present entry. The Navigation API's outlasts the state, where there is one. */
export function entryId(): string {
  const { navigation } = window as { navigation?: { currentEntry: { key: string } | null } };
  return navigation?.currentEntry?.key ?? history.state?.id ?? Math.random().toString(36);
}

/** Browsers refuse storage by the user's choice or when it is full, and then only a reload loses the work. */
function orNothing<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function store(id: string, value: unknown): void {
  orNothing(() => sessionStorage.setItem(`biscm ${id}`, JSON.stringify({ value, address: location.href })));
}

/** What `store` was given, unless the entry has since been sent to another address. */
export function stored<T>(id: string): T | undefined {
  const held = orNothing(() => JSON.parse(sessionStorage.getItem(`biscm ${id}`) ?? ''));
  return held?.address === location.href ? held.value : undefined;
}

/** The files of the latest entries, by their ids. */
const handles = new Map<string, Files>();
const MOST_ENTRIES = 20;

/** Gives the present entry its address and, if they are known, its files. */
export function setEntry(id: string, address: string, files?: Files): void {
  for (const [other, held] of history.state?.handles ?? []) if (!handles.has(other)) handles.set(other, held);
  if (files) {
    handles.delete(id);
    handles.set(id, files);
  }
  orNothing(() => history.replaceState({ id, handles: [...handles].slice(-MOST_ENTRIES) }, '', address));
}

/** The files of an entry that can still be read. */
export async function filesKept(id: string): Promise<Files> {
  const { file, labels } = handles.get(id) ?? {};
  const readable = (one?: File) =>
    one
      ?.slice(0, 1)
      .arrayBuffer()
      .then(
        () => one,
        () => undefined,
      );
  return { file: await readable(file), labels: await readable(labels) };
}
