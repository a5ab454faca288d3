// The user's corrections, as changes to the settings.
import type { ImportSettings, Preview, Role } from '../state/engine.ts';
import { change, job, type Task } from '../state/run.ts';
import { correctedFile, tab } from '../state/view.ts';

type Patch = { [Name in keyof ImportSettings]?: ImportSettings[Name] | null };

/** The import settings that the user has given. */
export const asked = (): Partial<ImportSettings> => job.value?.settings?.import ?? {};

/** Keeps this view open after the next run, so that more can be corrected. */
export function stay(): void {
  tab.value = 'data';
  correctedFile.value = job.value?.file ?? null;
}

export function apply(patch: object): void {
  stay();
  change(patch);
}

export const correct = (patch: Patch) => apply({ import: patch });

/** A correction after which the levels are other things, so that their signs no longer hold. */
export const relevel = (patch: Patch) => apply({ import: patch, positive: null, negative: null, link: null });

/** Whether a value in the settings is the one that the preview spells `text`. */
export const spells = (given: string, text: string) =>
  given.trim().toLowerCase() === text.toLowerCase() ||
  Number(given.replace(',', '.')) === Number(text || NaN);

/** Takes back the signs of levels that a correction has removed. The others keep theirs. */
export function pruneSigns({ levels }: Preview): void {
  const { positive, negative } = job.value?.settings ?? {};
  const exists = (given: string) => levels.some(({ name }) => spells(given, name));
  if (levels.length === 0 || [...(positive ?? []), ...(negative ?? [])].every(exists)) return;
  const left = (names?: string[] | null) => (names?.some(exists) ? names.filter(exists) : null);
  apply({ positive: left(positive), negative: left(negative) });
}

/** The settings that correct a reading, unlike those that say which table to read. */
export const corrections = () =>
  Object.entries(asked())
    .filter(([name]) => !['sheet', 'labels_sheet', 'unchecked'].includes(name))
    .filter(([, value]) => value !== null && value !== false && !(Array.isArray(value) && value.length === 0))
    .map(([name]) => name);

export const undoCorrections = () => relevel(Object.fromEntries(corrections().map((name) => [name, null])));

/** A task with another file of names, and nothing that was said of the last. */
export function withNames(task: Task, labels: File | null): Task {
  const { labels_sheet, labels_id, labels_name, labels_layer, ...rest } = task.settings?.import ?? {};
  return { ...task, labels, settings: { ...task.settings, import: rest } };
}

const NO_VALUES: Patch = { merge: null, order: null, categories: null, bins: null, counts: null };

/** A correction after which the columns must be looked for again. */
export const restart = (patch: Patch) =>
  relevel({ ...NO_VALUES, user: null, item: null, rating: null, time: null, columns: null, ...patch });

/** Ascending positions from 0, written from 1 as in "2,4-6". */
export function ranges(positions: number[]): string {
  const chosen = new Set(positions);
  const ends = positions.filter((at) => !chosen.has(at + 1));
  return positions
    .filter((at) => !chosen.has(at - 1))
    .map((start, run) => (start === ends[run] ? `${start + 1}` : `${start + 1}-${ends[run] + 1}`))
    .join(',');
}

export const holding = (roles: Role[], role: Role) => roles.flatMap((own, at) => (own === role ? [at] : []));

/** Gives every column the role in `roles`. */
export function assign({ columns, layout, receipt }: Preview, roles: Role[]): void {
  const named = (role: Role) => holding(roles, role).map((at) => columns[at].reference);
  const before = columns.map((column) => column.role);
  const [user, item] = [named('user'), named('item')];
  const ratings = ranges(holding(roles, 'rating'));
  const rerated = ratings !== ranges(holding(before, 'rating'));
  const time = named('time')[0] ?? (receipt || before.includes('time') ? 'none' : null);
  const shape: Patch =
    layout !== 'long'
      ? { user: user.length + item.length > 0 ? user : ['none'], rating: null, columns: ratings || null }
      : { user, rating: named('rating')[0] ?? (receipt || rerated ? 'none' : null), columns: null };
  const patch = { layout, item, time, ...shape };
  if (rerated && layout === 'long') relevel({ ...NO_VALUES, ...patch });
  else correct(patch);
}
