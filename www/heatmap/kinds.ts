// The heatmaps that a result offers, and their colours.
import { interpolateViridis } from 'd3-scale-chromatic';
import { scaleOf } from '../figure/axes.ts';
import type { Key } from '../figure/legend.ts';
import { levelColours, ramp, residualColour, scaleColour, shadeOf } from '../figure/palette.ts';
import type { ColourRange, Layer, Quantity, Result } from '../state/engine.ts';
import { heatmap, heatmapOrder } from '../state/view.ts';
import { percent, signed } from '../ui/format.ts';
import { blocksAlong } from './blocks.ts';

export interface Kind {
  /** Stands for it in links and saved pages. */
  key: string;
  quantity: Quantity;
  title: string;
  about: string;
}

export function kindsOf({ summary, group_heatmaps: held }: Result): Kind[] {
  const { model_levels: levels, positive } = summary;
  const liking = `Liking is a rating of ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(positive)}.`;
  const graded = levels.length > 1;
  // The taste model is given who rated what.
  const blanks = summary.cell_model !== 'taste';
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
  const residuals = [
    positive.length > 0 &&
      kind(
        'liked_residual',
        'Likes, observed less expected',
        `The share of cells with a like, less the share that chance gives, in percentage points. ${liking}`,
      ),
    graded &&
      summary.ordered &&
      kind(
        'rating_residual',
        'Ratings, observed less expected',
        'How far the ratings lie above those that chance gives, in steps of the scale. A blank has no rating.',
      ),
  ];
  return [
    positive.length > 0 && (blanks || !graded) && kind('liked', 'Chance of rating and liking', liking),
    positive.length > 0 && graded && kind('liked_if_rated', 'Chance of liking, if rated', liking),
    graded &&
      kind('likeliest', 'Likeliest rating, if rated', 'The level that the model gives the highest chance.'),
    ...(graded ? levels.map(ofLevel) : []),
    blanks &&
      (graded || positive.length === 0) &&
      kind('rated', 'Chance of rating at all', 'Any level counts.'),
    kind('observed', 'Observed ratings', 'A blank cell has no rating.'),
    ...residuals,
  ]
    .filter((offered) => offered !== false)
    .filter(
      ({ quantity }) =>
        held?.quantities.some((one) => JSON.stringify(one) === JSON.stringify(quantity)) ?? true,
    );
}

/** The one among `kinds` that the view asks for. */
export const kindOnShow = (kinds: Kind[]) => kinds.find(({ key }) => key === heatmap.value) ?? kinds[0];

/** A page that was saved without the ratings has one order only. */
export const orderOnShow = ({ summary, group_heatmaps }: Result) =>
  group_heatmaps?.order ?? (summary.communities > 0 ? heatmapOrder.value : 'activity');

/** How values become colours. It has a `range` for a colour bar, or else `keys`. */
export interface Colouring {
  colours: string[];
  /** The index into `colours`. */
  shade(value: number): number;
  write(value: number): string;
  range?: ColourRange;
  /** Writes a value on the colour bar. */
  tick?(value: number): string;
  keys: Key[];
}

export const showsLevels = ({ quantity }: Kind) =>
  quantity.type === 'observed' || quantity.type === 'likeliest';

export const isResidual = ({ quantity }: Kind) => quantity.type.endsWith('residual');

export function chanceColouring(range: ColourRange): Colouring {
  const [low, high] = scaleOf({ domain: [range.low, range.high], log: range.log }).domain();
  const stretch = range.log ? Math.log : (value: number) => value;
  const [start, span] = [stretch(low), stretch(high) - stretch(low)];
  return {
    colours: ramp(interpolateViridis),
    shade: (value) => shadeOf((stretch(value) - start) / span),
    write: percent,
    tick: (value) => (value > 0 && value < 1e-5 ? value.toExponential(0) : percent(value)),
    range,
    keys: [],
  };
}

/** A ramp about zero, which reaches as far as about 97% of the cells do. `values` are the blocks' between `edges`. */
export function residualColouring(
  kind: Kind,
  values: Float32Array,
  edges: Record<Layer, number[]>,
): Colouring {
  const [rows, columns] = [edges.items, edges.users].map((along) => {
    const stretch = { from: along[0], count: along[along.length - 1] - along[0], pixels: 150 };
    return blocksAlong(along, stretch);
  });
  const sample = rows.flatMap((row) =>
    columns.map((column) => values[row * (edges.users.length - 1) + column]),
  );
  const sizes = Float32Array.from(sample.filter(Number.isFinite), Math.abs).sort();
  const typical = sizes[Math.floor(0.97 * sizes.length)] || 1;
  const decade = 10 ** Math.floor(Math.log10(typical));
  const high = decade * ([1, 1.5, 2, 3, 4, 5, 6, 8].find((round) => round * decade >= typical) ?? 10);
  const unit = kind.quantity.type === 'liked_residual' ? 100 : 1;
  const decimals = Math.max(0, 1 - Math.floor(Math.log10(unit * high)));
  return {
    colours: ramp(residualColour),
    shade: (value) => shadeOf(0.5 + value / (2 * high)),
    write: (value) => signed(unit * value, decimals),
    tick: (value) => signed(unit * value),
    range: { low: -high, high, log: false },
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
    shade: (value) => shadeOf(value / (names.length - 1)),
    write,
    keys,
  };
}
