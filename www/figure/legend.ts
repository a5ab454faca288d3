// Keys and captions, which flow to a figure's width.
import { type Figure, type Mark, shorten, text, textWidth, wrap } from './marks.ts';
import { palette } from './palette.ts';

export interface Key {
  label: string;
  colour: string;
  line?: boolean;
}

const MARGIN = 8;
const LINE = 18;

export function legend(keys: Key[], width: number): Figure {
  const marks: Mark[] = [];
  let [x, y] = [MARGIN, 12];
  for (const { label, colour, line } of keys) {
    const words = shorten(label, width - 2 * MARGIN - 18);
    const span = 18 + textWidth(words);
    if (x > MARGIN && x + span > width - MARGIN) [x, y] = [MARGIN, y + LINE];
    marks.push(
      line
        ? { kind: 'path', d: `M${x} ${y}h13`, stroke: colour, width: 2.5 }
        : { kind: 'dots', points: [x + 7, y, 5], fill: colour },
      text(x + 18, y, words, palette.value.ink),
    );
    x += span + 16;
  }
  return { width, height: keys.length > 0 ? y + 12 : 0, marks };
}

function paragraph(words: string, width: number, fill: string, size: number, bold: boolean): Figure {
  const lines = wrap(words, width - 2 * MARGIN, size, bold);
  const marks = lines.map((line, at) => text(MARGIN, 12 + at * LINE, line, fill, { size, bold }));
  return { width, height: lines.length * LINE + 6, marks };
}

export const title = (words: string, width: number) => paragraph(words, width, palette.value.ink, 13, true);

export const caption = (words: string, width: number) =>
  paragraph(words, width, palette.value.muted, 12, false);
