// The cells and names of one window, from the engine.
import { type Box, newCanvas, type Size, textWidth } from '../figure/marks.ts';
import { channels } from '../figure/palette.ts';
import { engine, type HeatmapAxes, type HeatmapOrder, type Layer, type Result } from '../state/engine.ts';
import { type Colouring, chanceColouring, type Kind, levelColouring, showsLevels } from './kinds.ts';

/** The node at each place of each axis, under one order. */
export interface Axes extends HeatmapAxes {
  order: HeatmapOrder;
  /** Of the longest among a sample of the items' names. */
  nameWidth: number;
}

export async function fetchAxes(order: HeatmapOrder): Promise<Axes> {
  const axes = await engine.heatmapAxes(order);
  const sample = Array.from({ length: 50 }, (_, at) => Math.floor((at * axes.items.length) / 50));
  const widths = (await engine.names('items', sample)).map(({ label }) => textWidth(label, 11, true));
  return { ...axes, order, nameWidth: Math.max(...widths) };
}

export interface Tile {
  kind: Kind;
  axes: Axes;
  places: Box;
  /** A value for each of `pixels`, row by row. */
  values: Float32Array;
  pixels: HTMLCanvasElement;
  colouring: Colouring;
  /** The names of as many places as have room. */
  names: Record<Layer, { place: number; label: string }[]>;
}

/** Pixels from one name to the next, at least. */
const NAME_SPACING = { items: 17, users: 26 };

async function namesAlong(axes: Axes, layer: Layer, from: number, count: number, pixels: number) {
  // A power of two, so that the same names stay while the view moves.
  const step =
    2 ** Math.max(0, Math.ceil(Math.log2((NAME_SPACING[layer] * Math.max(0, count - 2)) / pixels)));
  const places: number[] = [];
  for (let place = Math.ceil(from / step) * step; place < from + count; place += step) places.push(place);
  const named = await engine.names(
    layer,
    places.map((place) => axes[layer][place]),
  );
  return places.map((place, at) => ({ place, label: named[at].label }));
}

function pixelsOf(values: Float32Array, size: Size, { colours, shade }: Colouring): HTMLCanvasElement {
  const packed = new Uint32Array(
    Uint8Array.from(colours.flatMap((colour) => [...channels(colour), 255])).buffer,
  );
  const image = new ImageData(size.width, size.height);
  const words = new Uint32Array(image.data.buffer);
  for (let at = 0; at < values.length; at++)
    if (!Number.isNaN(values[at])) words[at] = packed[shade(values[at])];
  const pen = newCanvas(size.width, size.height);
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

/** At most one value for each pixel of `plot`. */
export async function fetchTile(
  shown: Result,
  kind: Kind,
  axes: Axes,
  places: Box,
  plot: Size,
): Promise<Tile> {
  const { x, y, width, height } = places;
  // Scattered ratings are easier to see in larger blocks.
  const grain = kind.quantity.type === 'observed' ? 2 : 1;
  const size = {
    width: Math.min(width, Math.ceil(plot.width / grain)),
    height: Math.min(height, Math.ceil(plot.height / grain)),
  };
  const [values, colouring, items, users] = await Promise.all([
    engine.heatmapTile({
      quantity: kind.quantity,
      order: axes.order,
      items: [y, y + height],
      users: [x, x + width],
      rows: size.height,
      columns: size.width,
    }),
    showsLevels(kind)
      ? levelColouring(shown, kind)
      : engine.heatmapRange(kind.quantity).then(chanceColouring),
    namesAlong(axes, 'items', y, height, plot.height),
    namesAlong(axes, 'users', x, width, plot.width),
  ]);
  return {
    kind,
    axes,
    places,
    values,
    pixels: pixelsOf(values, size, colouring),
    colouring,
    names: { items, users },
  };
}
