import { batch } from '@preact/signals';
import { wordingOf } from '../settings/names.ts';
import type { Layer, Result } from '../state/engine.ts';
import { lens, WHOLE } from '../state/lens.ts';
import { useQuery } from '../state/query.ts';
import { heatmap, heatmapOrder } from '../state/view.ts';
import { Checkbox, Refusal, Select, setter } from '../ui/controls.tsx';
import { otherLayer } from '../ui/format.ts';
import { Search } from '../ui/Search.tsx';
import { isResidual, type Kind, kindOnShow, kindsOf, orderOnShow } from './kinds.ts';
import { mark, Plot } from './Plot.tsx';
import { fetchAxes } from './tile.ts';
import { namesUsers, wholeBlocks } from './view.ts';

export function HeatmapView({ shown }: { shown: Result }) {
  const { settings, communities } = shown.summary;
  const kinds = kindsOf(shown);
  const kind = kindOnShow(kinds);
  const grouped = !shown.has_ratings;
  const residual = shown.summary.question === 'opinion' ? kinds.findLast(isResidual) : kinds.find(isResidual);
  const order = orderOnShow(shown);
  const whole = order === 'community' && wholeBlocks.value;
  const named = !grouped && (namesUsers.value ?? settings.layer === 'users');
  const query = useQuery(() => fetchAxes(order), [order]);
  const axes = query.latest;

  // Residuals show a pattern only once like nodes lie together.
  const choose = (chosen: Kind) =>
    batch(() => {
      heatmap.value = chosen.key;
      if (!isResidual(chosen) || isResidual(kind) || order === 'community') return;
      heatmapOrder.value = 'community';
      lens.value = WHOLE;
    });
  const find = (layer: Layer, node: number) =>
    batch(() => {
      mark(shown, { [layer]: node });
      const place = axes?.[layer].nodes.indexOf(node) ?? 0;
      lens.value = { ...lens.value, [layer === 'items' ? 'y' : 'x']: place + 0.5 };
    });

  const chance = `chance would give, knowing only ${wordingOf(shown, shown.summary.cell_model).keeps}.`;
  return (
    <>
      <div class="toolbar">
        <Select
          label="Show"
          value={kind.key}
          options={kinds.map(({ key, title }) => [key, title])}
          onChange={(chosen) => choose(kinds.find(({ key }) => key === chosen) as Kind)}
        />
        {communities > 0 && !grouped && (
          <Select
            label="Order by"
            value={whole ? 'blocks' : (order as string)}
            options={[
              ['activity', 'Activity'],
              ['community', 'Community'],
              ['blocks', 'Community, averaged'],
            ]}
            onChange={(chosen) =>
              batch(() => {
                heatmapOrder.value = chosen === 'activity' ? 'activity' : 'community';
                wholeBlocks.value = chosen === 'blocks';
              })
            }
          />
        )}
        {!grouped && (
          <Checkbox checked={named} onChange={setter(namesUsers)}>
            Name the users
          </Checkbox>
        )}
        <Search
          layers={grouped ? ['items'] : [settings.layer, otherLayer(settings.layer)]}
          onPick={({ layer, node }) => find(layer, node)}
        />
      </div>
      <p class="muted about">
        {kind.key === 'observed'
          ? 'The ratings in your file.'
          : isResidual(kind)
            ? `Where the ratings depart from what ${chance}`
            : `What ${chance}`}{' '}
        {grouped
          ? `Each column is the average of at least ${shown.fewest_people} people, and a block with too few behind it is blank.`
          : 'Zoom in to single cells, and point at one for its details.'}{' '}
        {residual && (grouped ? order === 'community' : communities > 0) && !isResidual(kind) && (
          <button type="button" class="plain" onClick={() => choose(residual)}>
            Show what sets the communities apart
          </button>
        )}
      </p>
      <Refusal query={query} />
      {axes && <Plot shown={shown} subject={{ kind, axes, whole }} namesUsers={named} />}
    </>
  );
}
