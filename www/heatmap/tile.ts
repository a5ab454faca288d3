// The blocks and names of one window, from the engine.
import { type Box, newCanvas, type Size, textWidth } from '../figure/marks.ts';
import { channels } from '../figure/palette.ts';
import { poled } from '../graph/names.ts';
import {
  engine,
  type HeatmapAxes,
  type HeatmapOrder,
  type Layer,
  type Named,
  type Result,
} from '../state/engine.ts';
import { blocksAlong, edgesOf, residualSide, type Stretch } from './blocks.ts';
import {
  type Colouring,
  chanceColouring,
  isResidual,
  type Kind,
  levelColouring,
  residualColouring,
  showsLevels,
} from './kinds.ts';

/** The node at each place of each axis, under one order. */
export interface Axes extends HeatmapAxes {
  order: HeatmapOrder;
  /** Of the longest among a sample of the items' names. */
  nameWidth: number;
}

export async function fetchAxes(order: HeatmapOrder): Promise<Axes> {
  const axes = await engine.axes(order);
  const { nodes } = axes.items;
  const sample = Array.from({ length: 50 }, (_, at) => nodes[Math.floor((at * nodes.length) / 50)]);
  const widths = (await engine.names('items', sample)).map(({ label }) => textWidth(label, 11, true));
  return { ...axes, order, nameWidth: Math.max(order === 'community' ? 130 : 0, ...widths) };
}

/** What a tile shows, wherever the window is. */
export interface Subject {
  kind: Kind;
  axes: Axes;
  /** Whether each community by each community is one block. */
  whole: boolean;
}

export interface Tile extends Subject {
  places: Box;
  /** The places at which blocks meet. The outermost blocks may reach past `places`. */
  edges: Record<Layer, number[]>;
  /** A value for each block, row by row. */
  values: Float32Array;
  /** The picture of `places`. */
  pixels: HTMLCanvasElement;
  colouring: Colouring;
  /** The names of as many places as have room, and whether that is all of them. */
  names: Record<Layer, { all: boolean; list: { place: number; label: string }[] }>;
}

/** Pixels from one name to the next, at least. */
const NAME_SPACING = { items: 13, users: 18 };

async function namesAlong(
  { summary, graph }: Result,
  axes: Axes,
  layer: Layer,
  { from, count, pixels }: Stretch,
) {
  const crowding = (NAME_SPACING[layer] * Math.max(0, count - 2)) / pixels;
  // A power of two, so that the same names stay while the view moves.
  const step = crowding <= 1 ? 1 : 2 ** Math.ceil(Math.log2(1.4 * crowding));
  const places: number[] = [];
  for (let place = Math.ceil(from / step) * step; place < from + count; place += step) places.push(place);
  const named = await engine.names(
    layer,
    places.map((place) => axes[layer].nodes[place]),
  );
  const labelOf = ({ node, label }: Named) => (layer === summary.settings.layer ? poled(graph, node) : label);
  return { all: step === 1, list: places.map((place, at) => ({ place, label: labelOf(named[at]) })) };
}

function pixelsOf(
  values: Float32Array,
  edges: Tile['edges'],
  stretches: Record<Layer, Stretch>,
  { colours, shade }: Colouring,
): HTMLCanvasElement {
  const packed = new Uint32Array(
    Uint8Array.from(colours.flatMap((colour) => [...channels(colour), 255])).buffer,
  );
  const shaded = new Uint32Array(values.length);
  for (let at = 0; at < values.length; at++)
    if (!Number.isNaN(values[at])) shaded[at] = packed[shade(values[at])];
  const [rows, columns] = (['items', 'users'] as const).map((layer) => {
    const stretch = stretches[layer];
    return blocksAlong(edges[layer], { ...stretch, pixels: Math.min(stretch.count, 2 * stretch.pixels) });
  });
  const image = new ImageData(columns.length, rows.length);
  const words = new Uint32Array(image.data.buffer);
  let at = 0;
  for (const row of rows) {
    const start = row * (edges.users.length - 1);
    for (let column = 0; column < columns.length; column++) words[at++] = shaded[start + columns[column]];
  }
  const pen = newCanvas(image.width, image.height);
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

export async function fetchTile(shown: Result, subject: Subject, places: Box, plot: Size): Promise<Tile> {
  const { kind, axes, whole } = subject;
  const { quantity } = kind;
  const stretches = {
    items: { from: places.y, count: places.height, pixels: plot.height },
    users: { from: places.x, count: places.width, pixels: plot.width },
  };
  // Scattered ratings are easier to see in larger blocks.
  const plain = quantity.type === 'observed' ? 2 : 1;
  const side = whole ? Infinity : isResidual(kind) ? residualSide(shown.summary, places, plot) : plain;
  const edges = {
    items: edgesOf(axes.items, stretches.items, side),
    users: edgesOf(axes.users, stretches.users, side),
  };
  const [values, items, users] = await Promise.all([
    engine.blocks({ quantity, order: axes.order, ...edges }),
    namesAlong(shown, axes, 'items', stretches.items),
    namesAlong(shown, axes, 'users', stretches.users),
  ]);
  const colouring = showsLevels(kind)
    ? levelColouring(shown, kind)
    : isResidual(kind)
      ? residualColouring(kind, values, edges)
      : chanceColouring(await engine.heatmapRange(quantity));
  const pixels = pixelsOf(values, edges, stretches, colouring);
  return { ...subject, places, edges, values, pixels, colouring, names: { items, users } };
}
