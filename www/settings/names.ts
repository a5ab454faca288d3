// The settings' values in plain words.
import type { Settings } from '../state/engine.ts';

export const MODELS: Record<Settings['model'], string> = {
  biscm: 'BiSCM',
  taste: 'Taste',
  weighted: 'Weighted',
  'partial-items': 'Partial-items',
  'partial-users': 'Partial-users',
  random: 'Random',
  bicm: 'BiCM',
};

/** What each null model keeps, on average. */
export const KEEPS: Record<Settings['model'], string> = {
  biscm: 'each user’s and item’s count of each level',
  taste: 'who rated what, and each user’s and item’s count of each level',
  weighted: 'each user’s and item’s total score',
  'partial-items': 'each item’s count of each level',
  'partial-users': 'each user’s count of each level',
  random: 'the overall count of each level',
  bicm: 'each user’s and item’s count of positive ratings',
};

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
