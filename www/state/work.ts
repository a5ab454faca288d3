// The user's work as one value: the files, the settings, the names and the view of every tab.
import { batch, computed } from '@preact/signals';
import { stampPieces, type View, view } from './kept.ts';
import { adoptNumberedNames } from './names.ts';
import { job, otherFile, result, resultJob, status, type Task } from './run.ts';
import { correctedFile, tab } from './view.ts';

export interface Work {
  task: Task;
  view: View;
}

/** The views of the files that are not on show. */
const views = new WeakMap<File, View>();
let fileShown: File | undefined;

/** The latest work. Settings that failed are no part of it, as they would fail again. */
export const work = computed((): Work | null => {
  const task = status.value === 'error' && !otherFile.value ? resultJob.value : job.value;
  return task && { task, view: otherFile.value ? (views.get(task.file) ?? {}) : view.value };
});

/** Sets the view in which the result of a task will be shown. */
export function expectView({ task, view: expected }: Work): void {
  if (task.file === fileShown) view.value = expected;
  else views.set(task.file, expected);
}

function switchTo(file: File | undefined): void {
  const corrected = file === correctedFile.value && { tab: tab.value };
  if (fileShown) views.set(fileShown, view.value);
  fileShown = file;
  view.value = { ...(file && views.get(file)), ...corrected };
  correctedFile.value = null;
}

result.subscribe((shown) =>
  batch(() => {
    if (resultJob.value?.file !== fileShown) switchTo(resultJob.value?.file);
    if (!shown) return;
    stampPieces();
    adoptNumberedNames();
  }),
);
