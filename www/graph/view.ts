// The graph's part of the view.
import { batch } from '@preact/signals';
import { isIndex, isNumber, isText, orNull, shape } from '../state/checks.ts';
import { kept } from '../state/kept.ts';
import { sameLayout } from '../state/stamps.ts';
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

/** Opens the graph with what `select` selects. */
export const showInGraph = (select: () => void) =>
  batch(() => {
    isolate(null);
    select();
    tab.value = 'graph';
  });
