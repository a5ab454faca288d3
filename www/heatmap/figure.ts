// A heatmap as marks: its blocks, named axes, communities, colour bar and marked nodes.
import { colourBar, legend } from '../figure/legend.ts';
import {
  type Box,
  type Figure,
  type Mark,
  rectangle,
  type Size,
  shorten,
  text,
  textWidth,
  wrap,
} from '../figure/marks.ts';
import { communityColour, inkOn, palette } from '../figure/palette.ts';
import { communityTitle } from '../graph/names.ts';
import type { Layer } from '../state/engine.ts';
import { capital } from '../ui/format.ts';
import type { Tile } from './tile.ts';
import { carry } from './window.ts';

export interface Look {
  /** The places in view, and where they lie in the figure. */
  window: Box;
  plot: Box;
  marked: Partial<Record<Layer, { place: number; label: string }>>;
  namesUsers: boolean;
}

/** The thickness of the communities' strip beside an axis. */
const STRIP = 14;

/** Where a place of an axis lies in the figure, kept within the plot. */
function scaleAlong(layer: Layer, { window, plot }: Look) {
  const [along, length] = layer === 'items' ? (['y', 'height'] as const) : (['x', 'width'] as const);
  return (place: number) => {
    const pixel = carry({ x: place, y: place }, window, plot)[along];
    return Math.max(plot[along], Math.min(plot[along] + plot[length], pixel));
  };
}

/** Each block's value in writing, where it is a single cell or a whole community, and large enough. */
function valueMarks({ places, edges, values, colouring, whole }: Tile, look: Look): Mark[] {
  const [width, height] = [look.plot.width / look.window.width, look.plot.height / look.window.height];
  if (!whole && (width < 20 || height < 16 || values.length < places.width * places.height)) return [];
  const size = whole ? 11 : Math.min(22, Math.max(10, Math.min(width, 2 * height) / 6));
  const [rows, columns] = (['items', 'users'] as const).map((layer) => {
    const at = edges[layer].map(scaleAlong(layer, look));
    const spans = at
      .slice(1)
      .map((end, block) => ({ block, middle: (at[block] + end) / 2, room: end - at[block] }));
    return spans.filter(({ room }) => room >= 14);
  });
  return rows.flatMap((row) =>
    columns.flatMap((column) => {
      const value = values[row.block * (edges.users.length - 1) + column.block];
      const words = Number.isNaN(value) ? '' : colouring.write(value);
      if (!words || (column.room < 70 && textWidth(words, size) > column.room - 3)) return [];
      const fill = inkOn(colouring.colours[colouring.shade(value)]);
      return text(column.middle, row.middle, shorten(words, column.room - 3, size), fill, {
        size,
        anchor: 'middle',
      });
    }),
  );
}

/** One axis: its name, its communities, the names of its nodes and the marked one. */
function axisMarks(layer: Layer, tile: Tile, look: Look): Mark[] {
  const { ink, muted, paper } = palette.value;
  const { plot } = look;
  const down = layer === 'items';
  const bottom = plot.y + plot.height;
  const [start, end] = down ? [plot.y, bottom] : [plot.x, plot.x + plot.width];
  const along = scaleAlong(layer, look);
  /** The stretch `from` to `to` of the axis, reaching from `outer` pixels outside the plot to `inner` inside. */
  const band = (from: number, to: number, outer: number, inner: number) =>
    rectangle(
      down
        ? { x: plot.x - outer, y: from, width: outer + inner, height: to - from }
        : { x: from, y: bottom - inner, width: to - from, height: outer + inner },
    );
  /** The point `outer` pixels outside the plot, at `pixel` along the axis. */
  const beside = (pixel: number, outer: number): [number, number] =>
    down ? [plot.x - outer, pixel] : [pixel, bottom + outer];
  const depth = down ? plot.width : plot.height;
  const { breaks } = tile.axes[layer];
  const grouped = breaks.length > 0;
  const margin = grouped ? STRIP + 9 : 10;
  const room = plot.x - margin - 22;
  const marks: Mark[] = [];

  const middle = (place: number) => (along(place) + along(place + 1)) / 2;
  const inView = (place: number) => along(place + 0.5) > start && along(place + 0.5) < end;
  const chosen = look.marked[layer];
  const marked = chosen && inView(chosen.place) ? chosen : null;
  const named = down || look.namesUsers;
  const clear = (pixel: number, by: number) =>
    !named || !marked || Math.abs(pixel - middle(marked.place)) >= by;
  // Where only some nodes could be named, the communities' titles say more.
  const titled = grouped && !(named && tile.names[layer].all);

  breaks.forEach((last, at) => {
    const [from, to] = [along(breaks[at - 1] ?? 0), along(last)];
    const [centre, length, colour] = [(from + to) / 2, to - from, communityColour(at + 1)];
    if (length > 0) marks.push({ kind: 'path', d: band(from, to, STRIP + 3, -3), fill: colour });
    if (length > 6 && to < end)
      marks.push({ kind: 'path', d: band(to - 0.75, to + 0.75, STRIP + 3, depth), fill: paper });
    if (length < 13) return;
    const number = { size: 10, bold: true, anchor: 'middle' } as const;
    marks.push(text(...beside(centre, STRIP / 2 + 3), `${at + 1}`, inkOn(colour), number));
    const [width, most] = down ? [room, Math.min(3, Math.floor(length / 13))] : [length - 6, 1];
    // The rows' titles serve the columns too, by their numbers.
    const wanted = down ? titled : titled && tile.names.items.all && width > 60;
    const words = wanted ? communityTitle(at + 1) : '';
    const lines = words ? wrap(words, width, 11) : [];
    if (lines.length > most) lines.splice(most - 1, Infinity, lines.slice(most - 1).join(' '));
    lines.forEach((line, row) => {
      const pixel = centre + 13 * (row - (lines.length - 1) / 2);
      const style = { size: 11, anchor: down ? 'end' : 'middle' } as const;
      if (clear(pixel, down ? 13 : width / 2 + 8))
        marks.push(text(...beside(pixel, margin + (down ? 0 : 5)), shorten(line, width, 11), ink, style));
    });
  });

  const others = titled ? [] : tile.names[layer].list;
  const names = [...others.filter(({ place }) => inView(place) && clear(middle(place), 12)), marked];
  for (const name of named ? names : []) {
    if (!name) continue;
    const [at, bold] = [middle(name.place), name === marked];
    const words = shorten(name.label, (down ? room : 72) * (bold ? 0.9 : 1), 11);
    const style = { size: 11, anchor: 'end', bold, angle: down ? 0 : -40 } as const;
    marks.push(
      text(...beside(at + (down ? 0 : 2), margin + (down ? 0 : 3)), words, bold ? ink : muted, style),
    );
    if (!grouped && words) marks.push({ kind: 'path', d: band(at - 0.5, at + 0.5, 5, 0), fill: muted });
  }
  if (marked) {
    const d = band(along(marked.place) - 1.5, along(marked.place + 1) + 1.5, 0, depth);
    marks.push({ kind: 'path', d, stroke: paper, width: 3 }, { kind: 'path', d, stroke: ink, width: 1.2 });
  }

  const name = `${capital(layer)}, ${grouped ? 'by community' : 'most ratings first'}`;
  const below = margin + (look.namesUsers && !titled ? 60 : grouped ? 24 : 8);
  marks.push(
    down
      ? text(10, (start + end) / 2, name, ink, { anchor: 'middle', angle: -90 })
      : text((start + end) / 2, bottom + below, name, ink, { anchor: 'middle' }),
  );
  return marks;
}

/** The colour bar or the keys, lined up with `plot` in a figure `width` wide. */
export function keyFigure({ colouring }: Tile, plot: Box, width: number): Figure {
  const { colours, range, tick, keys } = colouring;
  const { marks, height } = range
    ? colourBar({ colours, ...range, label: range.log ? 'Log scale' : '', tick }, Math.min(440, plot.width))
    : legend(keys, plot.width);
  return { width, height: Math.max(38, height), marks: [{ kind: 'group', x: plot.x - 10, marks }] };
}

export function heatmapFigure(tile: Tile, look: Look, size: Size): Figure {
  const { plot, window } = look;
  const { x, y, width, height } = tile.places;
  const corner = carry({ x, y }, window, plot);
  const far = carry({ x: x + width, y: y + height }, window, plot);
  const image = { ...corner, width: far.x - corner.x, height: far.y - corner.y };
  return {
    ...size,
    marks: [
      {
        kind: 'group',
        clip: plot,
        marks: [{ kind: 'image', pixels: tile.pixels, ...image }, ...valueMarks(tile, look)],
      },
      { kind: 'path', d: rectangle(plot), stroke: palette.value.grid },
      ...axisMarks('items', tile, look),
      ...axisMarks('users', tile, look),
    ],
  };
}
