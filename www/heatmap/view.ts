// The heatmap's part of the view.
import { isFlag, isIndex, orNull } from '../state/checks.ts';
import { kept } from '../state/kept.ts';
import { sameLayer, sameNodes } from '../state/stamps.ts';

/** The marked node of the layer that the graph does not show. */
export const otherNode = kept('heatmap_node', null, orNull(isIndex), {
  within: (shown) => `${sameLayer(shown)} ${sameNodes(shown)}`,
  identifies: 'user',
});
/** Whether each community by each community is one block. */
export const wholeBlocks = kept('heatmap_blocks', false, isFlag);
/** Whether the axis names the users. Unless chosen, it does only where the graph names them too. */
export const namesUsers = kept('heatmap_names', null, orNull(isFlag), { within: sameLayer });
