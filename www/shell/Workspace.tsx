import { signal } from '@preact/signals';
import type { Result } from '../state/engine.ts';
import { job, problem, result, status } from '../state/run.ts';
import { type Tab, tab } from '../state/view.ts';
import { LinkCount, RunProgress } from './Progress.tsx';

/** Whether the file itself must be settled first. It holds while the user's corrections are tried. */
export const fileNeedsWork = signal(false);
status.subscribe((state) => {
  if (state === 'running') return;
  const kind = job.value && problem.value?.kind;
  fileNeedsWork.value = kind === 'question' || (!result.value && (kind === 'input' || kind === 'setting'));
});

function View({ name, shown }: { name: Tab; shown: Result | null }) {
  if (name === 'data' || !shown) {
    return null;
  }

  return null;
}

export function Workspace() {
  const shown = fileNeedsWork.value ? null : result.value;
  return (
    <div class="workspace">
      <LinkCount />
      {status.value === 'running' && <RunProgress />}
      <View name={tab.value} shown={shown} />
    </div>
  );
}
