// How links are spoken of, under each method and question.
import type { Result, Summary } from '../state/engine.ts';
import { figure, signed } from '../ui/format.ts';

/** Whether a link's observed and expected values are correlations, and not counts of matches. */
export const isCorrelated = (summary: Summary) => summary.link === 'correlated';

export const opposedNoun = ({ method }: Summary) => (method === 'paper' ? 'disagreement' : 'opposed link');

/** A link's correlation, or its matches as a multiple of those that chance gives. */
export function strengthOf({ summary, graph: { links } }: Result, link: number): string {
  const [observed, expected] = [links.observed[link], links.expected[link]];
  return isCorrelated(summary) ? signed(observed, 2) : `${figure(observed / expected)}×`;
}
