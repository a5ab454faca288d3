// A heatmap as marks: its cells, named axes, colour bar and selection.
import { scaleOf, ticksOf } from '../figure/axes.ts';
import { legend } from '../figure/legend.ts';
import {
  type Box,
  type Figure,
  type Mark,
  newCanvas,
  rectangle,
  type Size,
  shorten,
  text,
  textWidth,
} from '../figure/marks.ts';
import { channels, communityColour, palette } from '../figure/palette.ts';
import type { ColourRange, Layer } from '../state/engine.ts';
import { capital, percent } from '../ui/format.ts';
import type { Colouring } from './kinds.ts';
import type { Tile } from './tile.ts';
import { carry, plotOf } from './window.ts';

export interface Look {
  /** The places in view. */
  window: Box;
  /** The analysed layer, and its selected node. */
  layer: Layer;
  selected: { place: number; label: string } | null;
  /** Without the ratings, the other layer cannot follow the communities. */
  has_ratings: boolean;
}

function colourBar({ colours }: Colouring, { low, high, log }: ColourRange, box: Box): Mark[] {
  const { muted } = palette.value;
  const pen = newCanvas(colours.length, 1);
  colours.forEach((colour, at) => {
    pen.fillStyle = colour;
    pen.fillRect(at, 0, 1, 1);
  });
  const axis = { domain: [low, high] as [number, number], log };
  const x = scaleOf(axis).range([box.x, box.x + box.width]);
  const ticks = ticksOf(axis, Math.round(box.width / 80)).filter((tick) => tick <= 1);
  const bottom = box.y + box.height;
  const label = (tick: number) => (tick > 0 && tick < 1e-5 ? tick.toExponential(0) : percent(tick));
  return [
    { kind: 'image', pixels: pen.canvas, ...box },
    { kind: 'path', d: ticks.map((tick) => `M${x(tick)} ${bottom}v4`).join(''), stroke: muted },
    ...ticks.map((tick) => text(x(tick), bottom + 12, label(tick), muted, { size: 11, anchor: 'middle' })),
    text(box.x - 8, box.y + box.height / 2, log ? 'Log scale' : '', muted, { size: 11, anchor: 'end' }),
  ];
}

/** Each cell's value in writing, once cells are large enough. */
function cellLabels({ places, values, pixels, colouring }: Tile, image: Box): Mark[] {
  const [width, height] = [image.width / places.width, image.height / places.height];
  if (width < 20 || height < 16 || pixels.width * pixels.height < places.width * places.height) return [];
  const size = Math.min(22, Math.max(10, Math.min(width, 2 * height) / 6));
  const words = Array.from(values, (value) => (Number.isNaN(value) ? '' : colouring.write(value)));
  if (width < 70 && [...new Set(words)].some((one) => textWidth(one, size) > width - 3)) return [];
  return words.flatMap((one, at) => {
    if (!one) return [];
    const [red, green, blue] = channels(colouring.colours[colouring.shade(values[at])]);
    const fill = 0.3 * red + 0.59 * green + 0.11 * blue > 125 ? '#000000' : '#ffffff';
    const [column, row] = [at % places.width, Math.floor(at / places.width)];
    return text(
      image.x + (column + 0.5) * width,
      image.y + (row + 0.5) * height,
      shorten(one, width - 3, size),
      fill,
      { size, anchor: 'middle' },
    );
  });
}

/** One axis: its name, the names of its nodes and, on the analysed layer, the communities and the selection. */
function axisMarks(layer: Layer, tile: Tile, look: Look, plot: Box): Mark[] {
  const { ink, muted, paper } = palette.value;
  const down = layer === 'items';
  const bottom = plot.y + plot.height;
  const [start, end] = down ? [plot.y, bottom] : [plot.x, plot.x + plot.width];
  const along = (place: number) => {
    const pixel = carry({ x: place, y: place }, look.window, plot)[down ? 'y' : 'x'];
    return Math.max(start, Math.min(end, pixel));
  };
  /** The stretch `from` to `to` of the axis, reaching from `outer` pixels outside the plot to `inner` inside. */
  const band = (from: number, to: number, outer: number, inner: number) =>
    rectangle(
      down
        ? { x: plot.x - outer, y: from, width: outer + inner, height: to - from }
        : { x: from, y: bottom - inner, width: to - from, height: outer + inner },
    );
  const depth = down ? plot.width : plot.height;
  const own = layer === look.layer;
  const grouped = own && tile.axes.order === 'community';
  const marks: Mark[] = [];

  if (grouped) {
    tile.axes.breaks.forEach((last, at) => {
      const [from, to] = [along(tile.axes.breaks[at - 1] ?? 0), along(last)];
      if (to > from) marks.push({ kind: 'path', d: band(from, to, 7, -2), fill: communityColour(at + 1) });
      if (to - from > 6 && to < end)
        marks.push({ kind: 'path', d: band(to - 0.5, to + 0.5, 0, depth), fill: paper });
    });
  }

  const span = (place: number) => [along(place), along(place + 1)];
  const middle = (place: number) => (along(place) + along(place + 1)) / 2;
  const inView = (place: number) => {
    const [first, count] = down ? [look.window.y, look.window.height] : [look.window.x, look.window.width];
    return place + 0.5 >= first && place + 0.5 <= first + count;
  };
  const selected = own && look.selected && inView(look.selected.place) ? look.selected : null;
  const others = tile.names[layer].filter(
    ({ place }) => inView(place) && !(selected && Math.abs(middle(place) - middle(selected.place)) < 14),
  );
  for (const name of selected ? [...others, selected] : others) {
    const [at, bold] = [middle(name.place), name === selected];
    const words = shorten(name.label, (down ? plot.x - 36 : 72) * (bold ? 0.9 : 1), 11);
    const style = { size: 11, anchor: 'end', bold, angle: down ? 0 : -40 } as const;
    marks.push(text(down ? plot.x - 11 : at + 2, down ? at : bottom + 14, words, bold ? ink : muted, style));
    if (!grouped && words) marks.push({ kind: 'path', d: band(at - 0.5, at + 0.5, 5, 0), fill: muted });
  }
  if (selected) {
    const [from, to] = span(selected.place);
    const d = band(from - 1.5, to + 1.5, 0, depth);
    marks.push({ kind: 'path', d, stroke: paper, width: 3 }, { kind: 'path', d, stroke: ink, width: 1.2 });
  }

  const name = `${capital(layer)}, ${grouped ? 'by community' : tile.axes.order === 'community' && look.has_ratings ? 'by nearest community' : 'most ratings first'}`;
  marks.push(
    down
      ? text(10, (start + end) / 2, name, ink, { anchor: 'middle', angle: -90 })
      : text((start + end) / 2, bottom + 73, name, ink, { anchor: 'middle' }),
  );
  return marks;
}

/** The colour bar or the keys, lined up with the cells of a figure `width` wide. */
export function keyFigure({ colouring, axes }: Tile, width: number): Figure {
  const plot = plotOf({ width, height: 0 }, axes.nameWidth);
  const bar = { x: plot.x, y: 6, width: Math.min(360, plot.width - 10), height: 12 };
  if (colouring.range) return { width, height: 38, marks: colourBar(colouring, colouring.range, bar) };
  const { marks, height } = legend(colouring.keys, plot.width);
  return { width, height: Math.max(38, height), marks: [{ kind: 'group', x: plot.x - 10, marks }] };
}

export function heatmapFigure(tile: Tile, look: Look, size: Size): Figure {
  const plot = plotOf(size, tile.axes.nameWidth);
  const { x, y, width, height } = tile.places;
  const corner = carry({ x, y }, look.window, plot);
  const far = carry({ x: x + width, y: y + height }, look.window, plot);
  const image = { ...corner, width: far.x - corner.x, height: far.y - corner.y };
  return {
    ...size,
    marks: [
      {
        kind: 'group',
        clip: plot,
        marks: [{ kind: 'image', pixels: tile.pixels, ...image }, ...cellLabels(tile, image)],
      },
      { kind: 'path', d: rectangle(plot), stroke: palette.value.grid },
      ...axisMarks('items', tile, look, plot),
      ...axisMarks('users', tile, look, plot),
    ],
  };
}
