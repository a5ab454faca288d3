// The heatmaps that a result offers, and their colours.
import { interpolateViridis } from 'd3-scale-chromatic';
import { scaleOf } from '../figure/axes.ts';
import type { Key } from '../figure/legend.ts';
import { levelColours, scaleColour } from '../figure/palette.ts';
import type { ColourRange, Quantity, Result } from '../state/engine.ts';
import { percent } from '../ui/format.ts';

export interface Kind {
  /** Stands for it in links and saved pages. */
  key: string;
  quantity: Quantity;
  title: string;
  about: string;
}

export function kindsOf({ summary, has_ratings }: Result): Kind[] {
  const { model_levels: levels, positive } = summary;
  const liking = `Liking is a rating of ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(positive)}.`;
  const graded = levels.length > 1;
  // The taste model is given who rated what.
  const blanks = summary.settings.model !== 'taste';
  const kind = (type: Exclude<Quantity['type'], 'level'>, title: string, about: string): Kind => ({
    key: type,
    quantity: { type },
    title,
    about,
  });
  const ofLevel = (name: string, level: number): Kind => ({
    key: `level-${level}`,
    quantity: { type: 'level', level },
    title: `Chance of the rating “${name}”`,
    about: blanks ? 'Not rating at all counts as an outcome too.' : 'A blank cell has no rating.',
  });
  return [
    positive.length > 0 && (blanks || !graded) && kind('liked', 'Chance of rating and liking', liking),
    positive.length > 0 && graded && kind('liked_if_rated', 'Chance of liking, if rated', liking),
    graded &&
      kind('likeliest', 'Likeliest rating, if rated', 'The level that the model gives the highest chance.'),
    ...(graded ? levels.map(ofLevel) : []),
    blanks &&
      (graded || positive.length === 0) &&
      kind('rated', 'Chance of rating at all', 'Any level counts.'),
    has_ratings && kind('observed', 'Observed ratings', 'A blank cell has no rating.'),
  ].filter((offered) => offered !== false);
}

/** How values become colours. It has a `range` for a colour bar, or else `keys`. */
export interface Colouring {
  colours: string[];
  /** The index into `colours`. */
  shade(value: number): number;
  write(value: number): string;
  range?: ColourRange;
  keys: Key[];
}

const SHADES = 256;

const ramp = (colour: (place: number) => string) =>
  Array.from({ length: SHADES }, (_, shade) => colour(shade / (SHADES - 1)));

export const showsLevels = ({ quantity }: Kind) =>
  quantity.type === 'observed' || quantity.type === 'likeliest';

export function chanceColouring(range: ColourRange): Colouring {
  const [low, high] = scaleOf({ domain: [range.low, range.high], log: range.log }).domain();
  const stretch = range.log ? Math.log : (value: number) => value;
  const [start, span] = [stretch(low), stretch(high) - stretch(low)];
  return {
    colours: ramp(interpolateViridis),
    shade: (value) => Math.round((SHADES - 1) * Math.max(0, Math.min(1, (stretch(value) - start) / span))),
    write: percent,
    range,
    keys: [],
  };
}

export function levelColouring({ summary }: Result, { quantity }: Kind): Colouring {
  const names = quantity.type === 'observed' ? summary.levels : summary.model_levels;
  const colours = levelColours(names.length, summary.ordered);
  const keys = names.map((label, level) => ({ label, colour: colours[level] }));
  const write = (value: number) => names[value];
  if (!summary.ordered || names.length === 1) return { colours, shade: Math.round, write, keys };
  // An average of ordered levels falls between their colours.
  return {
    colours: ramp(scaleColour),
    shade: (value) => Math.round(((SHADES - 1) * value) / (names.length - 1)),
    write,
    keys,
  };
}
