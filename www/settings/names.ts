// The settings' values in plain words.
import type { ModelKind, Result, Settings, Summary } from '../state/engine.ts';

/** A null model's title, and what it keeps on average. */
export const wordingOf = ({ models }: Result, model: ModelKind) =>
  models.find(({ kind }) => kind === model) as Result['models'][number];

export const METHODS: Record<Summary['method'], string> = { calibrated: 'Calibrated', paper: 'The paper’s' };

export const PAPER_RULES = {
  liked: 'Both positive',
  agree: 'Both positive or both negative',
  disagree: 'One positive, one negative',
  same: 'The same level',
};

export const RULES: Record<Summary['link'], string> = { ...PAPER_RULES, correlated: 'Correlated ratings' };

export const CORRECTIONS: Record<Settings['correction'], string> = {
  bh: 'Benjamini–Hochberg',
  by: 'Benjamini–Yekutieli',
  holm: 'Holm',
  bonferroni: 'Bonferroni',
  none: 'None',
};

export const ALGORITHMS: Record<Settings['communities'], string> = { leiden: 'Leiden', louvain: 'Louvain' };
