// Sharing the result on show, from any view: as a page, or as a link.
import { signal } from '@preact/signals';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Result } from '../state/engine.ts';
import { result, resultJob } from '../state/run.ts';
import { Checkbox } from '../ui/controls.tsx';
import { ActionButton } from '../ui/files.tsx';
import { AsLink } from './AsLink.tsx';
import { savePage } from './save.ts';
import './share.css';

const sharing = signal(false);

const share = () => {
  sharing.value = true;
};

export const ShareButton = ({ label = 'Share' }) =>
  result.value && (
    <button type="button" aria-haspopup="dialog" onClick={share}>
      {label}
    </button>
  );

/** One click to a saved page, which never holds the ratings. */
export function SavePageButton() {
  if (!result.value) return null;
  return (
    <ActionButton testId="save-page" action={() => savePage({ ratings: false })}>
      Save as a page
    </ActionButton>
  );
}

function AsPage({ shown }: { shown: Result }) {
  // The choice holds for one result only.
  const [chosenFor, choose] = useState<Result | null>(null);
  const ratings = chosenFor === shown;
  const names =
    shown.summary.settings.layer === 'users' ? ', though it names the users on show' : ' and names no user';
  return (
    <section class="stack">
      <h3>As a page</h3>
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

function Dialog({ shown }: { shown: Result }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    return () => {
      sharing.value = false;
    };
  }, []);
  const task = resultJob.value;
  const closed = () => {
    sharing.value = false;
  };
  return (
    <dialog class="share" ref={dialog} aria-labelledby="share-title" onClose={closed}>
      <form method="dialog" class="row">
        <h2 id="share-title">Share what is on show</h2>
        <button type="submit">Close</button>
      </form>
      <AsPage shown={shown} />
      {task && <AsLink key={task.file} task={task} />}
    </dialog>
  );
}

export const ShareDialog = () => (sharing.value && result.value ? <Dialog shown={result.value} /> : null);
