import type { Settings } from '../state/engine.ts';
import { adjust, shownJob } from '../state/run.ts';

/** Runs the analysis again under a merge patch, and without resampling, which would slow every change. */
export const alter = (patch: object) => adjust({ resamples: null, ...patch });

export const set = (name: keyof Settings) => (value: unknown) => alter({ [name]: value });

/**
 * The patch that chooses the test's model. Heatmaps and predictions follow it, unless the user chose theirs,
 * or it is `taste`, which says nothing of unrated cells.
 */
export function modelPatch(model: Settings['model'], cells = shownJob.value?.settings?.cell_model) {
  const own = cells && cells !== 'biscm' ? cells : null;
  return { model, cell_model: own ?? (model === 'taste' ? 'biscm' : null) };
}
