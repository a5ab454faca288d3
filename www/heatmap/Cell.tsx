import { levelColours } from '../figure/palette.ts';
import { engine, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { Bars } from '../ui/Bars.tsx';
import { percent } from '../ui/format.ts';

/** Everything that the model says about one user and one item. */
export function Cell({
  shown: { summary, has_ratings },
  item,
  user,
}: {
  shown: Result;
  item: number;
  user: number;
}) {
  const cell = useQuery(() => engine.cell(item, user), [item, user]).latest;
  if (!cell) return null;
  const levels = summary.model_levels;
  return (
    <>
      <strong>{cell.item.label}</strong>
      <small>
        User {cell.user.label}
        {has_ratings && (cell.observed === null ? ' did not rate it' : ` rated it ${cell.observed}`)}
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
