import { cancel, linkCount, progress, type Progress as Step } from '../state/run.ts';
import { whole } from '../ui/format.ts';

const STAGES: Record<Step['stage'], string> = {
  read: 'Reading the file',
  fit: 'Working out what chance would give',
  screen: 'Comparing every pair',
  test: 'Testing the likely pairs',
  communities: 'Finding communities',
  layout: 'Arranging the graph',
  check: 'Checking the models',
  predict: 'Predicting',
  write: 'Writing the file',
};

/** How far a stage has come, with a way out. */
export function StageBar({ step, onCancel }: { step: Step | null; onCancel(): void }) {
  return (
    <div class="stage">
      <span role="status">{step ? STAGES[step.stage] : 'Working'}…</span>
      <progress aria-label="Progress of this stage" value={step?.done ?? 0} />
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}

export const RunProgress = () => <StageBar step={progress.value} onCancel={cancel} />;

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
