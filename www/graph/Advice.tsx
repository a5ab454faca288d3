import type { Result } from '../state/engine.ts';
import { adjust, saved } from '../state/run.ts';

/** What the core advises, with its choices as buttons. */
export function Advice({ shown }: { shown: Result }) {
  return (
    <>
      {shown.summary.advice.map(({ message, choices }) => (
        <div class="notice advice" key={message}>
          <p>{message}</p>
          {!saved.value &&
            choices.map(({ label, patch }) => (
              <button type="button" key={label} onClick={() => adjust(patch)}>
                {label}
              </button>
            ))}
        </div>
      ))}
    </>
  );
}
