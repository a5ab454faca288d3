// What the page says of the data on show: whose it is, and whether it is what was asked for.
import { job, publishedOf } from '../state/run.ts';
import { saveFile } from '../ui/files.tsx';
import { offlineCopies } from './fetch.ts';
import { program } from './program.ts';
import { savedSource, source } from './save.ts';

export function DataNotices() {
  const from = publishedOf(job.value);
  const offline = from && [from.file, from.labels].some((file) => file && offlineCopies.has(file));
  if (!from?.changed && !offline) return null;
  return (
    <p class="notice about-data" role="status">
      {offline &&
        'The site is out of reach, so this is the offline copy of its data, which may be out of date. '}
      {from?.changed &&
        'The data has changed since this link was made, so the result may differ from the one that was shared.'}
    </p>
  );
}

const saveNotices = async () => saveFile('licences.txt', new Blob([(await program()).notices]));

export function Credit() {
  const credit = source.value?.credit;
  return (
    <>
      {credit && <p class="muted">Data: {credit}</p>}
      {savedSource.value && (
        <p class="muted">
          Made with biscm.{' '}
          <button type="button" class="plain" onClick={saveNotices}>
            Licences
          </button>
        </p>
      )}
    </>
  );
}
