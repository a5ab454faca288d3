import { KEEPS } from '../settings/names.ts';
import type { Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { heatmap, heatmapOrder, selectNode } from '../state/view.ts';
import { Refusal, Select } from '../ui/controls.tsx';
import { Search } from '../ui/Search.tsx';
import { kindsOf } from './kinds.ts';
import { Plot } from './Plot.tsx';
import { fetchAxes } from './tile.ts';

export function HeatmapView({ shown }: { shown: Result }) {
  const { settings, communities } = shown.summary;
  const kinds = kindsOf(shown);
  const kind = kinds.find(({ key }) => key === heatmap.value) ?? kinds[0];
  const order = communities > 0 ? heatmapOrder.value : 'activity';
  const axes = useQuery(() => fetchAxes(order), [order]);
  return (
    <>
      <div class="toolbar">
        <Select
          label="Show"
          value={kind.key}
          options={kinds.map(({ key, title }) => [key, title])}
          onChange={(key) => {
            heatmap.value = key;
          }}
        />
        {communities > 0 && (
          <Select
            label="Order by"
            value={order}
            options={[
              ['activity', 'Activity'],
              ['community', 'Community'],
            ]}
            onChange={(chosen) => {
              heatmapOrder.value = chosen;
            }}
          />
        )}
        <Search layer={settings.layer} onPick={({ node }) => selectNode(node)} />
      </div>
      <p class="muted about">
        {kind.key === 'observed'
          ? 'The ratings in your file.'
          : `What chance would give, knowing only ${KEEPS[settings.model]}.`}{' '}
        Zoom in to single cells, and point at one for its details.
      </p>
      <Refusal query={axes} />
      {axes.latest && <Plot shown={shown} kind={kind} axes={axes.latest} />}
    </>
  );
}
