import { SavePageButton, ShareButton } from '../share/Share.tsx';
import { savedSource } from '../share/save.ts';
import { job, publishedOf, reset, saved } from '../state/run.ts';
import { dark } from '../state/theme.ts';
import { FileButton } from '../ui/files.tsx';
import { openFiles } from './intake.ts';

export function Header() {
  const { file, labels } = job.value ?? {};
  const title = publishedOf(job.value)?.title;
  return (
    <header class="top">
      <h1>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M6 17 11 6l8 9z" fill="none" stroke="#889" stroke-width="1.5" />
          <circle cx="6" cy="17" r="4.5" fill="#0072b2" />
          <circle cx="11" cy="6" r="3.5" fill="#e69f00" />
          <circle cx="19" cy="15" r="3.5" fill="#009e73" />
        </svg>
        biscm
      </h1>
      <p class="file-name">
        {saved.value
          ? ['A saved result', savedSource.value?.title].filter(Boolean).join(': ')
          : (title ?? [file?.name, labels?.name].filter(Boolean).join(' + '))}
      </p>
      {title && (
        <button type="button" class="plain" onClick={reset}>
          Examples
        </button>
      )}
      {!saved.value && (
        <FileButton multiple onFiles={openFiles}>
          Open a file
        </FileButton>
      )}
      <SavePageButton />
      <ShareButton />
      <button
        type="button"
        class="icon"
        aria-label="Dark colours"
        title="Light or dark"
        aria-pressed={dark.value}
        onClick={() => {
          dark.value = !dark.value;
        }}
      >
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <circle cx="8" cy="8" r="6" />
          <path d="M8 2a6 6 0 0 1 0 12z" fill="currentColor" />
        </svg>
      </button>
    </header>
  );
}
