import { engine } from '../state/engine.ts';
import { cancel, errand, linkCount, progress, type Progress as Step, status } from '../state/run.ts';
import { whole } from '../ui/format.ts';

const STAGES: Record<Step['stage'], string> = {
  read: 'Reading the file',
  fit: 'Working out what chance would give',
  screen: 'Comparing every pair',
  test: 'Testing the likely pairs',
  communities: 'Finding communities',
  profile: 'Describing the communities',
  resample: 'Resampling',
  layout: 'Arranging the graph',
  check: 'Checking the models',
  predict: 'Predicting',
  write: 'Writing the file',
};

/** How far a stage has come, with a way out. */
export function RunProgress() {
  const running = status.value === 'running';
  const step = running ? progress.value : errand.value;
  if (!running && !step) return null;
  return (
    <div class="stage">
      <span role="status">{step ? STAGES[step.stage] : 'Working'}…</span>
      <progress aria-label="Progress of this stage" value={step?.done ?? 0} />
      <button type="button" onClick={running ? cancel : engine.cancel}>
        Cancel
      </button>
    </div>
  );
}

/** The latest run's number of links. The style sheet adds the commas, so the text is the bare number. */
export function LinkCount() {
  const count = linkCount.value;
  if (count === null) return null;
  return (
    <p class="headline">
      <strong data-testid="link-count">
        {whole(count)
          .split(',')
          .map((digits, at) => (
            <span key={at}>{digits}</span>
          ))}
      </strong>{' '}
      {count === 1 ? 'link' : 'links'}
    </p>
  );
}
