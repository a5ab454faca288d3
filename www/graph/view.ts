// The graph's part of the view.
import { batch } from '@preact/signals';
import { isFlag, isIndex, isNumber, isText, oneOf, orNull, shape } from '../state/checks.ts';
import { kept } from '../state/kept.ts';
import { sameLayer, sameLayout } from '../state/stamps.ts';
import { isolate, tab } from '../state/view.ts';

const isReach = (value: unknown): value is number => isNumber(value) && value > 0;

/** Where the user has moved the camera, with the community on show and the node in focus at the time. */
export const moved = kept(
  'camera',
  null,
  orNull(
    shape({
      camera: shape({ x: isNumber, y: isNumber, reach: shape({ x: isReach, y: isReach }) }),
      isolated: orNull(isIndex),
      focus: orNull(isIndex),
    }),
  ),
  { within: sameLayout },
);

/** The one value of the colouring attribute to pick out. */
export const pickedValue = kept('colour_value', '', isText, { identifies: 'node' });

/** Whether nodes with no link are drawn, faintly, by their nearest community. */
export const showInferred = kept('inferred', false, isFlag);
/** The list of items that the panel shows in place of the communities. */
export const contrast = kept('contrast', null, orNull(oneOf('dividing', 'consensus')), { within: sameLayer });

/** Opens the graph with what `select` selects. */
export const showInGraph = (select: () => void) =>
  batch(() => {
    isolate(null);
    select();
    tab.value = 'graph';
  });
