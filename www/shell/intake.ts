// The ways in which a file arrives: picked, dropped anywhere, or pasted.
import { signal } from '@preact/signals';
import { giveAwaited } from '../share/history.ts';
import { engine } from '../state/engine.ts';
import { fail, revert, run, saved, status, type Task } from '../state/run.ts';

/** Whether files are being dragged over the page. */
export const dragging = signal(false);

/** A file that seems to name the nodes of the result on show, until the user has said what it is. */
export const offeredNames = signal<File | null>(null);
status.subscribe((state) => {
  if (state !== 'done') offeredNames.value = null;
});

/** Larger files are taken for ratings without a look. */
const LARGEST_NAMES = 64 << 20;

/** The task for a file, unless it is better offered as names. The result on show then stays. */
async function ratingsOrNames(file: File): Promise<Task> {
  if ((await engine.couldName(file)) && status.value === 'running') {
    revert();
    offeredNames.value = file;
  }
  return { file, settings: {} };
}

/** Analyses ratings, alone or with their file of names, under the default settings. */
export function openFiles(files: File[]): void {
  if (giveAwaited(files)) return;
  const [first, second] = files;
  if (files.length > 2)
    fail(`That is ${files.length} files. Give one file of ratings, and at most one more with names.`);
  else if (second) run(() => engine.pair(first, second).then((pair) => ({ ...pair, settings: {} })));
  else if (first?.size < LARGEST_NAMES && status.value === 'done') run(() => ratingsOrNames(first));
  else if (first) run({ file: first, settings: {} });
}

export function listenForFiles(): void {
  const hasFiles = (event: DragEvent) => !saved.value && event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    dragging.value = true;
  });
  addEventListener('dragleave', (event) => {
    if (!event.relatedTarget) dragging.value = false;
  });
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    openFiles([...(event.dataTransfer?.files ?? [])]);
    dragging.value = false;
  });
  addEventListener('paste', ({ clipboardData: pasted, target }) => {
    const typing =
      target instanceof Element &&
      target.matches('textarea, input:not([type=file], [type=radio], [type=checkbox], [type=range])');
    if (saved.value || typing || !pasted) return;
    // A spreadsheet copies a picture of the cells beside their text, and a file manager a name beside the file.
    const text = pasted.getData('text/plain');
    if (/\S\s*[\r\n]\s*\S/.test(text) && [...pasted.files].every((file) => file.type.startsWith('image/'))) {
      openFiles([new File([text], 'pasted.txt')]);
    } else openFiles([...pasted.files]);
  });
}
