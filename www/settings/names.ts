// The settings' values in plain words.
import type { ModelKind, Result, Settings } from '../state/engine.ts';

/** A null model's title, and what it keeps on average. */
export const wordingOf = ({ models }: Result, model: ModelKind) =>
  models.find(({ kind }) => kind === model) as Result['models'][number];

export const RULES: Record<NonNullable<Settings['link']>, string> = {
  liked: 'Both positive',
  agree: 'Both positive or both negative',
  disagree: 'One positive, one negative',
  same: 'The same level',
};

export const CORRECTIONS: Record<Settings['correction'], string> = {
  bh: 'Benjamini–Hochberg',
  by: 'Benjamini–Yekutieli',
  holm: 'Holm',
  bonferroni: 'Bonferroni',
  none: 'None',
};

export const METHODS: Record<Settings['communities'], string> = { leiden: 'Leiden', louvain: 'Louvain' };
