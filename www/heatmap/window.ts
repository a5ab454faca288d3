// Which part of the table is in view. Users run across and items down, and one unit is one place on an axis.
import type { Box, Size } from '../figure/marks.ts';
import type { Point } from '../ui/Viewport.tsx';

/** The place in the middle of the view, and the least size of a cell in pixels. */
export interface Lens extends Point {
  cell: number;
}

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** The room for cells in a figure of `size`, inside the margins for names. An item's takes about `nameWidth`. */
export function plotOf({ width, height }: Size, nameWidth: number, namesUsers: boolean): Box {
  const [x, y] = [Math.round(Math.min(clamp(nameWidth + 48, 90, 280), 0.38 * width)), 8];
  return {
    x,
    y,
    width: Math.max(1, width - x - 14),
    height: Math.max(1, height - y - (namesUsers ? 92 : 58)),
  };
}

/** The places of `table` that `lens` shows. The more crowded axis zooms first, until cells are square. */
export function windowOf(lens: Lens, table: Size, plot: Size): Box {
  const width = clamp(plot.width / lens.cell, 1, table.width);
  const height = clamp(plot.height / lens.cell, 1, table.height);
  return {
    x: clamp(lens.x - width / 2, 0, table.width - width),
    y: clamp(lens.y - height / 2, 0, table.height - height),
    width,
    height,
  };
}

/** The point of `to` that lies as `point` does in `from`. */
export const carry = (point: Point, from: Box, to: Box): Point => ({
  x: to.x + ((point.x - from.x) / from.width) * to.width,
  y: to.y + ((point.y - from.y) / from.height) * to.height,
});

export const middleOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

export function panned(lens: Lens, table: Size, plot: Box, by: Point): Lens {
  const { x, y } = middleOf(plot);
  return { ...carry({ x: x - by.x, y: y - by.y }, plot, windowOf(lens, table, plot)), cell: lens.cell };
}

/** Zoomed so that the point `about` stays where it is. */
export function zoomed(lens: Lens, table: Size, plot: Box, factor: number, about: Point): Lens {
  const least = Math.min(plot.width / table.width, plot.height / table.height);
  const cell = clamp(Math.max(lens.cell, least) * factor, least, Math.max(plot.width, plot.height));
  const fixed = carry(about, plot, windowOf(lens, table, plot));
  const { width, height } = windowOf({ ...lens, cell }, table, plot);
  const offset = carry(about, plot, { x: -width / 2, y: -height / 2, width, height });
  const middle = { x: fixed.x - offset.x, y: fixed.y - offset.y };
  // The last step settles on one whole cell.
  return width * height === 1
    ? { x: Math.floor(middle.x) + 0.5, y: Math.floor(middle.y) + 0.5, cell }
    : { ...middle, cell };
}

/** The whole places that a window touches. */
export function wholePlaces({ x, y, width, height }: Box): Box {
  const [left, top] = [Math.floor(x + 1e-6), Math.floor(y + 1e-6)];
  return {
    x: left,
    y: top,
    width: Math.ceil(x + width - 1e-6) - left,
    height: Math.ceil(y + height - 1e-6) - top,
  };
}
