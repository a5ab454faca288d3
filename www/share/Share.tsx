// Sharing the result on show, from any view: as a page, or as a link.
import { signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Result } from '../state/engine.ts';
import { result, resultJob } from '../state/run.ts';
import { ActionButton } from '../ui/files.tsx';
import { AsLink } from './AsLink.tsx';
import { AsPage } from './AsPage.tsx';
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

/** One click to a saved page without the ratings. A page of people asks first. */
export function SavePageButton() {
  const shown = result.value;
  if (!shown) return null;
  const save = async () =>
    shown.summary.settings.layer === 'users'
      ? share()
      : savePage(shown, { ratings: false, replaceIds: false });
  return (
    <ActionButton testId="save-page" action={save}>
      Save as a page
    </ActionButton>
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
