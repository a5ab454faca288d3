import type { Result } from '../state/engine.ts';
import { shownJob } from '../state/run.ts';
import { Toggles } from '../ui/controls.tsx';
import { alter } from './alter.ts';

/** The levels that have one sign. A level that takes it loses the other. */
export function Signs({ shown: { summary }, sign }: { shown: Result; sign: 'positive' | 'negative' }) {
  const asked = shownJob.value?.settings ?? {};
  const other = sign === 'positive' ? 'negative' : 'positive';
  return (
    <Toggles
      label={`Ratings that count as ${sign}`}
      options={summary.levels}
      chosen={asked[sign] ?? summary[sign]}
      onChange={(levels) =>
        alter({ [sign]: levels, [other]: asked[other]?.filter((level) => !levels.includes(level)) ?? null })
      }
    />
  );
}
