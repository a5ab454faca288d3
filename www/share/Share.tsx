import { useState } from 'preact/hooks';
import type { Result } from '../state/engine.ts';
import { result, resultJob, type Task } from '../state/run.ts';
import { viewData } from '../state/view.ts';
import { Checkbox, CopyButton } from '../ui/controls.tsx';
import { ActionButton } from '../ui/files.tsx';
import { type Origin, webAddress, writeLink } from './link.ts';
import { savedCredit, savePage } from './save.ts';

/** One click to a saved page, which never holds the ratings. */
export function SavePageButton() {
  if (!result.value) return null;
  return (
    <ActionButton testId="save-page" action={() => savePage({ ratings: false })}>
      Save as a page
    </ActionButton>
  );
}

export const SavedCredit = () => (savedCredit.value ? <p class="muted">Data: {savedCredit.value}</p> : null);

function AsPage({ shown }: { shown: Result }) {
  // The choice holds for one result only.
  const [chosenFor, choose] = useState<Result | null>(null);
  const ratings = chosenFor === shown;
  const names =
    shown.summary.settings.layer === 'users' ? ', though it names the users on show' : ' and names no user';
  return (
    <section class="stack">
      <h2>Share as a page</h2>
      <p>
        One HTML file with the graph, heatmaps and summary. It opens in any current browser, offline.{' '}
        {ratings ? 'It will hold every rating, and who gave it.' : `It holds nobody’s ratings${names}.`}
      </p>
      {shown.has_ratings && (
        <Checkbox checked={ratings} onChange={(checked) => choose(checked ? shown : null)}>
          Include each user’s id and ratings
        </Checkbox>
      )}
      <div class="row">
        <ActionButton class="primary" action={() => savePage({ ratings })}>
          {ratings ? 'Save the page with ratings' : 'Save the page'}
        </ActionButton>
      </div>
    </section>
  );
}

function Address(props: { label: string; onChange(address: string | null): void }) {
  return (
    <label class="field">
      {props.label}
      <input
        type="url"
        placeholder="https://"
        onInput={({ currentTarget: input }) =>
          props.onChange(input.value && input.validity.valid ? webAddress(input.value) : null)
        }
      />
    </label>
  );
}

function AsLink({ shown, task }: { shown: Result; task: Task }) {
  const [url, setUrl] = useState<string | null>(null);
  const [labels, setLabels] = useState<string | null>(null);
  const origin: Origin | null = task.origin ?? (url ? { url, ...(labels && { labels }) } : null);
  const link = origin && writeLink(origin, shown.summary.settings, viewData());
  return (
    <section class="stack">
      <h2>Share as a link</h2>
      <p>
        A link holds these settings and this view, but no data.
        {!task.origin && ' If your file is also on the web, give its address.'}
      </p>
      {!task.origin && <Address label={`Address of ${task.file.name}`} onChange={setUrl} />}
      {!task.origin && task.labels && (
        <Address label={`Address of ${task.labels.name}`} onChange={setLabels} />
      )}
      {link && (
        <div class="row">
          <input
            type="text"
            readOnly
            aria-label="The link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <CopyButton text={link} label="Copy the link" />
        </div>
      )}
    </section>
  );
}

export function Share() {
  const [shown, task] = [result.value, resultJob.value];
  if (!shown) return null;
  return (
    <>
      <AsPage shown={shown} />
      {task && <AsLink key={task.file} shown={shown} task={task} />}
    </>
  );
}
