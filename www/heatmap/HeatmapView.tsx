import { batch } from '@preact/signals';
import { wordingOf } from '../settings/names.ts';
import type { Layer, Result } from '../state/engine.ts';
import { lens, WHOLE } from '../state/lens.ts';
import { useQuery } from '../state/query.ts';
import { heatmap, heatmapOrder } from '../state/view.ts';
import { Checkbox, Refusal, Select, setter } from '../ui/controls.tsx';
import { otherLayer } from '../ui/format.ts';
import { Search } from '../ui/Search.tsx';
import { isResidual, type Kind, kindsOf } from './kinds.ts';
import { mark, Plot } from './Plot.tsx';
import { fetchAxes } from './tile.ts';
import { namesUsers, wholeBlocks } from './view.ts';

export function HeatmapView({ shown }: { shown: Result }) {
  const { settings, communities } = shown.summary;
  const kinds = kindsOf(shown);
  const kind = kinds.find(({ key }) => key === heatmap.value) ?? kinds[0];
  const residual = shown.summary.question === 'opinion' ? kinds.findLast(isResidual) : kinds.find(isResidual);
  const order = communities > 0 ? heatmapOrder.value : 'activity';
  const whole = order === 'community' && wholeBlocks.value;
  const named = namesUsers.value ?? settings.layer === 'users';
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
        {communities > 0 && (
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
        <Checkbox checked={named} onChange={setter(namesUsers)}>
          Name the users
        </Checkbox>
        <Search
          layers={[settings.layer, otherLayer(settings.layer)]}
          onPick={({ layer, node }) => find(layer, node)}
        />
      </div>
      <p class="muted about">
        {kind.key === 'observed'
          ? 'The ratings in your file.'
          : isResidual(kind)
            ? `Where the ratings depart from what ${chance}`
            : `What ${chance}`}{' '}
        Zoom in to single cells, and point at one for its details.{' '}
        {residual && communities > 0 && !isResidual(kind) && (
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
