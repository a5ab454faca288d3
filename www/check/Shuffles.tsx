// The whole test, run on shuffles of the user's own file.
import { signal } from '@preact/signals';
import { engine, type Result } from '../state/engine.ts';
import { runErrand } from '../state/run.ts';
import { ActionButton } from '../ui/files.tsx';
import { figure, plural, whole } from '../ui/format.ts';

const SHUFFLES = 20;

/** The links in each shuffle. They are costly, so they stay while other tabs are open. */
const found = signal<{ about: WeakRef<Result>; counts: number[] } | null>(null);

function report({ summary: { edges } }: Result, counts: number[]): string {
  const some = counts.filter((count) => count > 0).length;
  const mean = counts.reduce((sum, count) => sum + count) / counts.length;
  const chance =
    some === 0
      ? `None of ${counts.length} shuffles gave a link.`
      : `${some} of ${counts.length} shuffles gave a link: ${figure(mean)} on average, and ${whole(Math.max(...counts))} at most.`;
  return `${chance} Your file has ${plural(edges, 'link')}.`;
}

export function Shuffles({ shown }: { shown: Result }) {
  const counts = found.value?.about.deref() === shown ? found.value.counts : null;
  async function shuffle() {
    const counts = await runErrand('test', (onEvent) => engine.chanceLinks(SHUFFLES, onEvent));
    found.value = { about: new WeakRef(shown), counts: Array.from(counts) };
  }
  return (
    <section class="stack shuffles">
      <h2>How many links would chance alone give?</h2>
      <p class="muted">
        A shuffle of your file keeps every user’s and item’s count of each rating, and loses every real
        pattern. So any link that the test finds in it is false.
      </p>
      {counts ? (
        <p class="verdict" role="status">
          {report(shown, counts)}
        </p>
      ) : (
        <div class="row">
          <ActionButton action={shuffle}>Run the test on {SHUFFLES} shuffles</ActionButton>
        </div>
      )}
    </section>
  );
}
