// A figure as plain data, so that the screen, the SVG and the PNG all draw the same thing.

export interface Text {
  kind: 'text';
  /** The anchor, at the middle of the text's height. */
  x: number;
  y: number;
  text: string;
  fill: string;
  size: number;
  anchor?: 'middle' | 'end';
  bold?: boolean;
  /** Degrees clockwise about the anchor. */
  angle?: number;
  /** An outline that keeps the text legible over other marks. */
  halo?: string;
}

export type Mark =
  | Text
  | { kind: 'path'; d: string; fill?: string; stroke?: string; width?: number; opacity?: number }
  /** Circles, as x, y and radius in turn. */
  | { kind: 'dots'; points: number[]; fill: string; stroke?: string; opacity?: number }
  /** Separate straight lines, as x1, y1, x2 and y2 in turn. They darken where they cross. */
  | { kind: 'lines'; ends: number[]; stroke: string; width: number; opacity: number; dashed?: boolean }
  /** Pixels, stretched over a box without smoothing. */
  | ({ kind: 'image'; pixels: HTMLCanvasElement } & Box)
  | { kind: 'group'; marks: Mark[]; x?: number; y?: number; clip?: Box };

export interface Size {
  width: number;
  height: number;
}
export interface Box extends Size {
  x: number;
  y: number;
}
export interface Figure extends Size {
  marks: Mark[];
}

/** These fonts share their widths, so an SVG keeps its layout on another computer. */
export const FONT = 'Helvetica, Arial, "Liberation Sans", sans-serif';
/** How far the baseline lies below the middle of a line of text, in ems. */
export const BASELINE = 0.35;
export const HALO_WIDTH = 3;
/** The lengths of a dash and of the gap after it. */
export const DASHES = [6, 4];
export const DOT_OUTLINE = 0.8;
/** The radius of a hollow dot's hole, as a share of its own. */
export const HOLE = 0.5;

export const font = (size: number, bold?: boolean) => `${bold ? 'bold ' : ''}${size}px ${FONT}`;

export const text = (x: number, y: number, words: string, fill: string, style: Partial<Text> = {}): Text => ({
  kind: 'text',
  x,
  y,
  text: words,
  fill,
  size: 12,
  ...style,
});

export const rectangle = ({ x, y, width, height }: Box) => `M${x} ${y}h${width}v${height}h${-width}z`;

export const polyline = (points: number[][]) =>
  `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;

export function newCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

let ruler: CanvasRenderingContext2D | undefined;

export function textWidth(words: string, size = 12, bold?: boolean): number {
  ruler ??= newCanvas(1, 1);
  ruler.font = font(size, bold);
  return ruler.measureText(words).width;
}

/** `words`, cut short with an ellipsis if wider than `width`. */
export function shorten(words: string, width: number, size = 12): string {
  const full = textWidth(words, size);
  if (full <= width) return words;
  const letters = [...words];
  let kept = Math.ceil((letters.length * width) / full);
  const cut = () => `${letters.slice(0, kept).join('').trimEnd()}…`;
  while (kept > 1 && textWidth(cut(), size) > width) kept--;
  return cut();
}

/** `words` in lines no wider than `width`, where spaces allow. */
export function wrap(words: string, width: number, size = 12, bold?: boolean): string[] {
  const lines: string[] = [];
  for (const word of words.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, size, bold) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Figures one below another. */
export function stack(...figures: Figure[]): Figure {
  const whole: Figure = { width: Math.max(...figures.map(({ width }) => width)), height: 0, marks: [] };
  for (const { marks, height } of figures) {
    whole.marks.push({ kind: 'group', y: whole.height, marks });
    whole.height += height;
  }
  return whole;
}
