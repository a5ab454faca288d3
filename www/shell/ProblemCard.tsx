import { useEffect, useRef } from 'preact/hooks';
import { withNames } from '../import/correct.ts';
import { engine, type Problem } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import {
  change,
  job,
  otherFile,
  problem,
  result,
  resultJob,
  revert,
  run,
  saved,
  type Task,
} from '../state/run.ts';
import { tab } from '../state/view.ts';
import { CopyButton } from '../ui/controls.tsx';
import { whole } from '../ui/format.ts';
import { offeredNames } from './intake.ts';
import { fileNeedsWork } from './Workspace.tsx';

const TITLES: Record<Problem['kind'], string> = {
  input: 'This file could not be read',
  question: 'One question about this file',
  setting: 'These settings don’t suit this data',
  limit: 'This is more than the page can take',
  failure: 'That didn’t work',
};

/** What to do with a second file that looks like names. */
function NamesOffer({ file, shown }: { file: File; shown: Task }) {
  const card = useRef<HTMLElement>(null);
  useEffect(() => card.current?.focus(), [file]);
  return (
    <section class="problem question" aria-labelledby="problem-title" tabIndex={-1} ref={card}>
      <h2 id="problem-title">{TITLES.question}</h2>
      <p role="alert">
        {file.name} looks like names for the ids in {shown.file.name}. What is it?
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={() => run(withNames(shown, file))}>
          Use it as names for {shown.file.name}
        </button>
        <button type="button" onClick={() => run({ file, settings: {} })}>
          Open it as ratings
        </button>
        <button
          type="button"
          onClick={() => {
            offeredNames.value = null;
          }}
        >
          Leave it
        </button>
      </div>
    </section>
  );
}

/** Why the latest run stopped, and the ways on from there. */
export function ProblemCard() {
  const [stop, task, earlier] = [problem.value, job.value, resultJob.value];
  const card = useRef<HTMLElement>(null);
  const command = useQuery(
    () =>
      task && (stop?.kind === 'limit' || (stop?.kind === 'failure' && task !== earlier))
        ? engine.command(task)
        : null,
    [stop],
  ).value;
  useEffect(() => card.current?.focus(), [stop]);
  if (!stop) return offeredNames.value && earlier && <NamesOffer file={offeredNames.value} shown={earlier} />;

  const aboutFile = stop.kind === 'input' || stop.kind === 'question';
  return (
    <section class={`problem ${stop.kind}`} aria-labelledby="problem-title" tabIndex={-1} ref={card}>
      <h2 id="problem-title">{TITLES[stop.kind]}</h2>
      <p role="alert">
        {stop.line !== null && `Line ${whole(stop.line)}: `}
        {stop.message}
      </p>
      {earlier && otherFile.value && !fileNeedsWork.value && (
        <p class="muted">The result below is still that of {earlier.file.name}.</p>
      )}
      {command && (
        <>
          <p>To run it on the command line:</p>
          <pre>{command}</pre>
        </>
      )}
      <div class="row">
        {stop.choices.map(({ label, patch }, at) => (
          <button
            type="button"
            class={at === 0 ? 'primary' : undefined}
            key={label}
            onClick={() => change(patch)}
          >
            {label}
          </button>
        ))}
        {command && <CopyButton text={command} label="Copy the command" />}
        {stop.kind === 'failure' && task && task !== earlier && (
          <button type="button" onClick={() => run(task)}>
            Try again
          </button>
        )}
        {stop.kind === 'input' && earlier && tab.value !== 'data' && (
          <button
            type="button"
            onClick={() => {
              tab.value = 'data';
            }}
          >
            See how it was read
          </button>
        )}
        {aboutFile && task && earlier && otherFile.value && (
          <button type="button" onClick={() => run(withNames(earlier, task.file))}>
            Use it as names for {earlier.file.name}
          </button>
        )}
        {task?.labels && stop.message.startsWith('In the names file') && (
          <button type="button" onClick={() => run(withNames(task, null))}>
            Go on without names
          </button>
        )}
        {!saved.value && (
          <button type="button" onClick={revert}>
            {result.value ? 'Back to the earlier result' : 'Start again'}
          </button>
        )}
      </div>
    </section>
  );
}
