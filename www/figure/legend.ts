// Keys, colour bars and captions, which flow to a figure's width.
import { scaleOf, ticksOf } from './axes.ts';
import { type Figure, HOLE, type Mark, newCanvas, shorten, text, textWidth, wrap } from './marks.ts';
import { palette } from './palette.ts';

export interface Key {
  label: string;
  colour: string;
  line?: boolean;
  hollow?: boolean;
}

const MARGIN = 8;
const LINE = 18;

export function legend(keys: Key[], width: number): Figure {
  const marks: Mark[] = [];
  let [x, y] = [MARGIN, 12];
  for (const { label, colour, line, hollow } of keys) {
    const words = shorten(label, width - 2 * MARGIN - 18);
    const span = 18 + textWidth(words);
    if (x > MARGIN && x + span > width - MARGIN) [x, y] = [MARGIN, y + LINE];
    marks.push(
      line
        ? { kind: 'path', d: `M${x} ${y}h13`, stroke: colour, width: 2.5 }
        : { kind: 'dots', points: [x + 7, y, 5], fill: colour },
      text(x + 18, y, words, palette.value.ink),
    );
    if (hollow) marks.push({ kind: 'dots', points: [x + 7, y, 5 * HOLE], fill: palette.value.paper });
    x += span + 16;
  }
  return { width, height: keys.length > 0 ? y + 12 : 0, marks };
}

export interface ColourScale {
  label: string;
  /** Evenly spaced from `low` to `high`. */
  colours: string[];
  low: number;
  high: number;
  log?: boolean;
  tick?(value: number): string;
}

const plainNumber = (value: number) => String(+value.toPrecision(10)).replace('-', '−');

export function colourBar(scale: ColourScale, width: number): Figure {
  const { colours, low, high, log, tick = plainNumber } = scale;
  const { muted } = palette.value;
  const pen = newCanvas(colours.length, 1);
  colours.forEach((colour, at) => {
    pen.fillStyle = colour;
    pen.fillRect(at, 0, 1, 1);
  });
  const label = shorten(scale.label, width / 3, 11);
  const [left, right] = [10 + (label ? textWidth(label, 11) + 10 : 0), width - 16];
  const axis = { domain: [low, high] as [number, number], log };
  const x = scaleOf(axis).range([left, right]);
  const ticks = ticksOf(axis, Math.round((right - left) / 75));
  const marks: Mark[] = [
    text(10, 12, label, muted, { size: 11 }),
    { kind: 'image', pixels: pen.canvas, x: left, y: 6, width: right - left, height: 12 },
    { kind: 'path', d: ticks.map((value) => `M${x(value)} 18v4`).join(''), stroke: muted },
    ...ticks.map((value) => text(x(value), 30, tick(value), muted, { size: 11, anchor: 'middle' })),
  ];
  return { width, height: 38, marks };
}

function paragraph(words: string, width: number, fill: string, size: number, bold: boolean): Figure {
  const lines = wrap(words, width - 2 * MARGIN, size, bold);
  const marks = lines.map((line, at) => text(MARGIN, 12 + at * LINE, line, fill, { size, bold }));
  return { width, height: lines.length * LINE + 6, marks };
}

export const title = (words: string, width: number) => paragraph(words, width, palette.value.ink, 13, true);

export const caption = (words: string, width: number) =>
  paragraph(words, width, palette.value.muted, 12, false);
