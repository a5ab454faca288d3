// The user's corrections, as changes to the settings.
import type { ImportSettings, Preview, Role } from '../state/engine.ts';
import { change, job } from '../state/run.ts';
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

/** A correction that changes the levels, so that signs given to the old ones no longer hold. */
export const relevel = (patch: Patch | null) =>
  apply({ import: patch, positive: null, negative: null, link: null });

const NO_VALUES: Patch = { merge: null, order: null, categories: null, bins: null };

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
    layout === 'wide'
      ? { user: user.length + item.length > 0 ? user : ['none'], rating: null, columns: ratings || null }
      : { user, rating: named('rating')[0] ?? (receipt || rerated ? 'none' : null), columns: null };
  const patch = { layout, item, time, ...shape };
  if (rerated) relevel({ ...(layout === 'long' && NO_VALUES), ...patch });
  else correct(patch);
}
