import { levelColours } from '../figure/palette.ts';
import { engine, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { Bars } from '../ui/Bars.tsx';
import { percent } from '../ui/format.ts';
import type { Point } from '../ui/Viewport.tsx';
import type { Tile } from './tile.ts';

/** Everything that the model says about one user and one item. */
export function Cell({ shown: { summary }, item, user }: { shown: Result; item: number; user: number }) {
  const cell = useQuery(() => engine.cell(item, user), [item, user]).latest;
  if (!cell) return null;
  const levels = summary.model_levels;
  return (
    <>
      <strong>{cell.item.label}</strong>
      <small>
        User {cell.user.label}
        {cell.observed === null ? ' did not rate it' : ` rated it ${cell.observed}`}
      </small>
      <Bars
        names={levels}
        values={cell.levels}
        colours={levelColours(levels.length, summary.ordered)}
        format={percent}
      />
      <small>
        {summary.cell_model === 'bicm' ? 'Otherwise' : 'No rating'}: {percent(cell.unrated)}
      </small>
      {cell.liked !== null && <small>Rates and likes it: {percent(cell.liked)}</small>}
      {cell.liked_if_rated !== null && levels.length > 1 && (
        <small>Likes it, if rated: {percent(cell.liked_if_rated)}</small>
      )}
    </>
  );
}

/** The average that is drawn at a place, where there are no single cells. */
export function Block({ tile: { axes, edges, values, colouring }, place }: { tile: Tile; place: Point }) {
  const item = axes.items.nodes[Math.floor(place.y)];
  const named = useQuery(() => engine.names('items', [item]), [item]).latest;
  const row = edges.items.findLastIndex((edge) => edge <= place.y);
  const value = values[row * (edges.users.length - 1) + edges.users.findLastIndex((edge) => edge <= place.x)];
  return (
    <>
      <strong>{named?.[0].label}</strong>
      <small>
        {Number.isFinite(value) ? `In this block: ${colouring.write(value)}` : 'Too few people to show'}
      </small>
    </>
  );
}
