// The charts of the model check.
import { type Axis, axes } from '../figure/axes.ts';
import { caption, type Key, legend, title } from '../figure/legend.ts';
import { type Figure, type Mark, polyline, stack } from '../figure/marks.ts';
import { levelColours, palette } from '../figure/palette.ts';
import { wordingOf } from '../settings/names.ts';
import type { Layer, ModelCheck, ModelKind, Result, Statistic } from '../state/engine.ts';
import { noun } from '../ui/format.ts';

const HEIGHT = 250;

export const modelColour = ({ models }: Result, model: ModelKind) =>
  palette.value.hues[models.findIndex(({ kind }) => kind === model)];

const SIGNS = { p: 'positive', n: 'negative' };

/** A statistic's short name, and what it measures. */
export function wordsFor(
  name: Statistic['name'],
  layer: Layer,
): { short: string; title: string; about: string; across: string; up: string } {
  const one = noun(layer);
  if (name === 'checkerboards') {
    return {
      short: 'Boards',
      title: 'Checkerboards',
      about:
        layer === 'items'
          ? 'How often two users hold opposite views of an item and some other item.'
          : 'How often a user and some other user hold opposite views of two items.',
      across: `Ratings of the ${one}`,
      up: 'Checkerboards',
    };
  }
  const [own, theirs] = [...name.slice(-2)].map((sign) => SIGNS[sign as keyof typeof SIGNS]);
  // The word joiner keeps the two signs on one line.
  const signs = [...name.slice(-2)].map((sign) => (sign === 'p' ? '+' : '−'));
  return {
    short: signs.join('\u2060'),
    title: `Neighbour degree ${signs.join('')}`,
    about:
      layer === 'items'
        ? `Of the users who gave an item a ${own} rating: how many ${theirs} ones each gives, on average.`
        : `Of the items to which a user gave a ${own} rating: how many ${theirs} ones each gets, on average.`,
    across: `The ${one}’s ${own} ratings`,
    up: `Their ${theirs} ratings`,
  };
}

/** An axis that takes in `values`: logarithmic if the positive ones span a wide range. */
function axisFor(label: string, values: number[]): Axis {
  const positive = values.filter((value) => value > 0 && Number.isFinite(value));
  const low = positive.reduce((a, b) => Math.min(a, b), Infinity);
  const high = positive.reduce((a, b) => Math.max(a, b), 0);
  if (high > 15 * low) return { label, domain: [Math.max(low, high / 1e7) / 1.2, high * 1.2], log: true };
  const least = values.includes(0) || high === 0 ? 0 : low;
  const margin = 0.05 * (high - least) || 0.5;
  return { label, domain: [Math.max(0, least - margin), high + margin] };
}

/** Axes, and the marks that `draw` makes inside them. Values past an axis, such as 0 on a log scale, lie on its edge. */
function chart(
  width: number,
  across: Axis,
  up: Axis,
  draw: (place: (x: number, y: number) => number[]) => Mark[],
): Figure {
  const size = { width, height: HEIGHT };
  const { x, y, marks } = axes(size, across, up);
  x.clamp(true);
  y.clamp(true);
  return { ...size, marks: [...marks, ...draw((a, b) => [x(a), y(b)])] };
}

const dotSize = (count: number) => (count > 300 ? 1.6 : 2.6);

export function countsChart({ counts, layer }: ModelCheck, ordered: boolean, width: number): Figure {
  const colours = levelColours(counts.length, ordered);
  const axis = axisFor(
    'Observed count',
    counts.flatMap(({ observed, expected }) => [...observed, ...expected.filter((count) => count >= 1)]),
  );
  const { neutral } = palette.value;
  const plot = chart(width, axis, { ...axis, label: 'Expected count' }, (place) => [
    { kind: 'path', d: polyline(axis.domain.map((end) => place(end, end))), stroke: neutral },
    ...counts.map(
      ({ observed, expected }, level): Mark => ({
        kind: 'dots',
        points: observed.flatMap((count, node) => [
          ...place(count, expected[node]),
          5 - (3 * (level + 1)) / counts.length,
        ]),
        fill: colours[level],
      }),
    ),
  ]);
  return stack(
    title('Counts of each level', width),
    caption(`A dot for each ${noun(layer)} and level. On the line, the model in use keeps the count.`, width),
    plot,
    legend(
      counts.map(({ level }, at) => ({ label: level, colour: colours[at] })),
      width,
    ),
  );
}

export function statisticChart(
  shown: Result,
  statistic: Statistic,
  layer: Layer,
  models: ModelKind[],
  width: number,
): Figure {
  const { degree, observed } = statistic;
  const words = wordsFor(statistic.name, layer);
  const curves = statistic.curves.filter(({ model }) => models.includes(model));
  const { muted } = palette.value;
  const across = { ...axisFor(words.across, degree), counts: true };
  const up = axisFor(words.up, [...observed, ...curves.flatMap(({ expected }) => expected)]);
  const plot = chart(width, across, up, (place) => {
    const line = (curve: (typeof curves)[number], sds: number) =>
      curve.degree.map((at, point) => place(at, curve.expected[point] + sds * curve.sd[point]));
    // The first model is drawn last, so that none hides it.
    const drawn = curves.filter((curve) => curve.degree.length > 0).reverse();
    return [
      ...drawn.map(
        (curve): Mark => ({
          kind: 'path',
          d: `${polyline([...line(curve, 2), ...line(curve, -2).reverse()])}z`,
          fill: modelColour(shown, curve.model),
          opacity: 0.12,
        }),
      ),
      {
        kind: 'dots',
        points: degree.flatMap((at, node) => [...place(at, observed[node]), dotSize(degree.length)]),
        fill: muted,
        opacity: 0.45,
      },
      ...drawn.map(
        (curve): Mark => ({
          kind: 'path',
          d: polyline(line(curve, 0)),
          stroke: modelColour(shown, curve.model),
          width: 2,
        }),
      ),
    ];
  });
  const keys: Key[] = [
    { label: 'Observed', colour: muted },
    ...curves.map(({ model }) => ({
      label: wordingOf(shown, model).title,
      colour: modelColour(shown, model),
      line: true,
    })),
  ];
  return stack(title(words.title, width), caption(words.about, width), plot, legend(keys, width));
}
