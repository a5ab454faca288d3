// Where the heatmap is zoomed to. Other views reset it as they open the heatmap.
import { batch } from '@preact/signals';
import { isNumber, shape } from './checks.ts';
import { kept } from './kept.ts';
import { sameNodes } from './stamps.ts';
import { tab } from './view.ts';

export const WHOLE = { x: 0, y: 0, cell: 0 };

export const lens = kept('heatmap_lens', WHOLE, shape({ x: isNumber, y: isNumber, cell: isNumber }), {
  within: sameNodes,
});

/** Opens the whole heatmap, where the selected node is marked. */
export const showHeatmap = () =>
  batch(() => {
    lens.value = WHOLE;
    tab.value = 'heatmaps';
  });
