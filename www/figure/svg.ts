// Marks as an SVG file.
import {
  BASELINE,
  DASHES,
  DOT_OUTLINE,
  type Figure,
  FONT,
  HALO_WIDTH,
  type Mark,
  newCanvas,
  rectangle,
  type Text,
} from './marks.ts';
import { paint } from './paint.ts';

/** Characters that XML 1.0 cannot hold, even escaped, and other controls. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

const escaped = (words: string) =>
  words.replace(UNWRITABLE, ' ').replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const round = (value: number) => Math.round(value * 100) / 100;

function tag(
  name: string,
  attributes: Record<string, string | number | false | undefined>,
  content = '',
): string {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined || value === false) return '';
    return ` ${key}="${typeof value === 'number' ? round(value) : escaped(value)}"`;
  });
  return `<${name}${written.join('')}>${content}</${name}>\n`;
}

function writeText(mark: Text): string {
  const place = {
    x: mark.x,
    y: mark.y + BASELINE * mark.size,
    transform: !!mark.angle && `rotate(${mark.angle} ${round(mark.x)} ${round(mark.y)})`,
    'font-size': mark.size,
    'font-weight': mark.bold && 'bold',
    'text-anchor': mark.anchor,
  };
  // The halo is a copy behind the text, since drawing programs often ignore paint-order.
  const halo = mark.halo
    ? tag('text', { ...place, stroke: mark.halo, 'stroke-width': HALO_WIDTH }, escaped(mark.text))
    : '';
  return halo + tag('text', { ...place, fill: mark.fill }, escaped(mark.text));
}

/** One element for each run of `stride` numbers. */
function each(numbers: number[], stride: number, element: (run: number[]) => string): string {
  let written = '';
  for (let at = 0; at < numbers.length; at += stride)
    written += element(numbers.slice(at, at + stride).map(round));
  return written;
}

export function toSvg({ width, height, marks }: Figure): Blob {
  let clips = 0;
  function write(mark: Mark): string {
    switch (mark.kind) {
      case 'text':
        return writeText(mark);
      case 'path':
        return tag('path', {
          d: mark.d,
          fill: mark.fill,
          stroke: mark.stroke,
          'stroke-width': mark.width,
          opacity: mark.opacity,
        });
      case 'dots':
        return tag(
          'g',
          { fill: mark.fill, stroke: mark.stroke, 'stroke-width': DOT_OUTLINE, 'fill-opacity': mark.opacity },
          each(mark.points, 3, ([x, y, r]) => `<circle cx="${x}" cy="${y}" r="${r}"/>`),
        );
      case 'lines':
        return tag(
          'g',
          {
            stroke: mark.stroke,
            'stroke-width': mark.width,
            'stroke-opacity': mark.opacity,
            'stroke-dasharray': mark.dashed && DASHES.join(' '),
          },
          each(mark.ends, 4, ([x1, y1, x2, y2]) => `<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}"/>`),
        );
      case 'image': {
        // Viewers blur a stretched image, so it is enlarged here.
        const { x, y, width, height } = mark;
        const pen = newCanvas(Math.ceil(2 * width), Math.ceil(2 * height));
        paint(pen, [{ ...mark, x: 0, y: 0, width: pen.canvas.width, height: pen.canvas.height }]);
        return tag('image', {
          x,
          y,
          width,
          height,
          preserveAspectRatio: 'none',
          'xlink:href': pen.canvas.toDataURL(),
        });
      }
      case 'group': {
        const id = `clip${clips++}`;
        const clip = mark.clip ? tag('clipPath', { id }, tag('path', { d: rectangle(mark.clip) })) : '';
        const transform = `translate(${round(mark.x ?? 0)} ${round(mark.y ?? 0)})`;
        return (
          clip +
          tag('g', { transform, 'clip-path': mark.clip && `url(#${id})` }, mark.marks.map(write).join(''))
        );
      }
    }
  }
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    width,
    height,
    viewBox: `0 0 ${round(width)} ${round(height)}`,
    fill: 'none',
    'font-family': FONT,
    'stroke-linejoin': 'round',
  };
  return new Blob([tag('svg', root, marks.map(write).join(''))], { type: 'image/svg+xml' });
}
