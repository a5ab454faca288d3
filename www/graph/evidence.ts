// The charts of the evidence for a link.
import { axes } from '../figure/axes.ts';
import { legend } from '../figure/legend.ts';
import { type Figure, type Mark, rectangle, shorten, stack, text, textWidth } from '../figure/marks.ts';
import { inkOn, mix, palette } from '../figure/palette.ts';
import type { LinkDetails } from '../state/engine.ts';
import { whole } from '../ui/format.ts';

type Distribution = NonNullable<LinkDetails['distribution']>;

/** The chance of each number of matches, with the observed number marked. */
export function nullDistribution(
  observed: number,
  { first, probabilities }: Distribution,
  width: number,
): Figure {
  const { hues, ink } = palette.value;
  const size = { width, height: 170 };
  const [low, high] = [Math.min(first, observed), Math.max(first + probabilities.length - 1, observed)];
  const { x, y, box, marks } = axes(
    size,
    { label: 'Matches', domain: [low - 0.5, high + 0.5 + 0.04 * (high - low)], counts: true },
    { label: 'Probability', domain: [0, 1.1 * probabilities.reduce((a, b) => Math.max(a, b))] },
  );
  const step = x(1) - x(0);
  const bar = step > 4 ? step - 1 : step;
  const bars = probabilities.map((chance, at) =>
    rectangle({ x: x(first + at) - bar / 2, y: y(chance), width: bar, height: y(0) - y(chance) }),
  );
  marks.push(
    { kind: 'path', d: bars.join(''), fill: hues[0] },
    { kind: 'path', d: `M${x(observed)} ${box.y}v${box.height}`, stroke: ink, width: 2 },
  );
  const keys = [
    { label: 'By chance', colour: hues[0] },
    { label: `Observed: ${whole(observed)}`, colour: ink, line: true },
  ];
  return stack({ ...size, marks }, legend(keys, width));
}

/** How often each level of the first node came with each level of the second. Levels rise up and to the right. */
export function jointTable(table: number[][], levels: string[], names: string[], width: number): Figure {
  const { hues, ink, muted, paper, grid } = palette.value;
  const used = [...levels.keys()].filter((level) =>
    table.some((row, at) => row[level] + table[level][at] > 0),
  );
  const labels = used.map((level) => shorten(levels[level], 0.3 * width, 11));
  const widest = Math.max(...labels.map((label) => textWidth(label, 11)));
  const left = 26 + widest;
  const across = Math.min(72, (width - left - 2) / used.length);
  const down = Math.min(34, Math.max(across * 0.8, 220 / used.length / 2));
  const [bottom, slanted] = [4 + down * used.length, widest > across - 4];
  const most = Math.max(...table.flat());
  const marks = used.flatMap((first, row) =>
    used.flatMap((second, column): Mark[] => {
      const box = { x: left + column * across, y: bottom - (row + 1) * down, width: across, height: down };
      const [count, words] = [table[first][second], whole(table[first][second])];
      const fill = mix(paper, hues[0], (count / most) ** 0.8);
      const cell: Mark = { kind: 'path', d: rectangle(box), fill, stroke: grid };
      if (count === 0 || down < 12 || textWidth(words, 11) > across - 2) return [cell];
      return [
        cell,
        text(box.x + across / 2, box.y + down / 2, words, inkOn(fill), { size: 11, anchor: 'middle' }),
      ];
    }),
  );
  labels.forEach((label, at) => {
    if (at % Math.ceil(12 / Math.min(across, down)) > 0) return;
    const style = slanted ? ({ anchor: 'end', angle: -40 } as const) : ({ anchor: 'middle' } as const);
    marks.push(
      text(left - 5, bottom - (at + 0.5) * down, label, muted, { size: 11, anchor: 'end' }),
      text(left + (at + 0.5) * across, bottom + 10, label, muted, { size: 11, ...style }),
    );
  });
  const foot = bottom + 28 + (slanted ? 0.64 * widest : 0);
  const middle = left + (across * used.length) / 2;
  marks.push(
    text(8, foot / 2, shorten(names[0], foot), ink, { anchor: 'middle', angle: -90 }),
    text(middle, foot, shorten(names[1], 2 * Math.min(middle, width - middle)), ink, { anchor: 'middle' }),
  );
  return { width, height: foot + 10, marks };
}
