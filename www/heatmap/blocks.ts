// How a window on the table is cut into blocks, each of which shows one average.
import type { Size } from '../figure/marks.ts';
import type { HeatmapAxes, Summary } from '../state/engine.ts';

/** A stretch of an axis: its first place, its number of places, and its length in pixels. */
export interface Stretch {
  from: number;
  count: number;
  pixels: number;
}

/**
 * The edges of the blocks that cover a stretch, about `side` pixels apart. They fall on the communities'
 * breaks, wherever those are a pixel or more apart, and stay put while the view moves.
 */
export function edgesOf({ nodes, breaks }: HeatmapAxes['items'], stretch: Stretch, side: number): number[] {
  const { from, count, pixels } = stretch;
  const step = Math.max(1, (side * count) / pixels);
  const edges: number[] = [];
  let start = 0;
  for (const end of [...breaks, nodes.length]) {
    if (end === start || (end - start < count / pixels && end < nodes.length)) continue;
    const blocks = Math.max(1, Math.round((end - start) / step));
    const edge = (block: number) => start + Math.floor((block * (end - start)) / blocks);
    const first = Math.max(0, Math.floor(((from - start) * blocks) / (end - start)));
    for (let block = first; block < blocks && edge(block) < from + count; block++) {
      if (edges.length === 0) edges.push(edge(block));
      edges.push(edge(block + 1));
    }
    start = end;
  }
  return edges;
}

/**
 * The side of a block of residuals, in pixels. One cell of a sparse table is nearly all noise, so a block
 * holds more cells the sparser the table is, up to about 25 ratings. Cells that are large enough stand alone.
 */
export function residualSide({ users, items, ratings }: Summary, places: Size, plot: Size): number {
  const filled = ratings / (users * items);
  const cells = Math.min(filled ** -2, 25 / filled);
  const [short, long] = [plot.width / places.width, plot.height / places.height].sort((a, b) => a - b);
  const side = Math.min(Math.sqrt(cells * short * long), cells * short);
  return short >= 3 && (short >= 8 || filled > 0.25) ? 1 : Math.max(3, Math.min(12, side));
}

/** The block that lies under each of `pixels` points, evenly spaced along a stretch. */
export function blocksAlong(edges: number[], { from, count, pixels }: Stretch): number[] {
  let block = 0;
  return Array.from({ length: pixels }, (_, pixel) => {
    while (edges[block + 1] <= from + ((pixel + 0.5) * count) / pixels) block++;
    return block;
  });
}
