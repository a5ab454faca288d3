import type { Receipt } from '../state/engine.ts';
import { saved } from '../state/run.ts';
import { tab } from '../state/view.ts';
import { plural } from '../ui/format.ts';

/** One line on how the file was read, which leads to the Data tab. */
export function HowRead({ receipt: { headline, notes, names } }: { receipt: Receipt }) {
  if (!headline) return null;
  const unnamed = names && 2 * names.matched < names.nodes ? ` ${names.sentence}` : '';
  return (
    <p class="how-read muted">
      <span title={headline + unnamed}>{headline + unnamed}</span>
      {!saved.value && (
        <button
          type="button"
          class="plain"
          onClick={() => {
            tab.value = 'data';
          }}
        >
          {notes.length > 0 ? `See ${plural(notes.length, 'note')}` : 'Review'}
        </button>
      )}
    </p>
  );
}
