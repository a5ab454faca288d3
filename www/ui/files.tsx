// Files coming in and going out.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { isAbort, toProblem } from '../state/engine.ts';

/** Hands `blob` to the browser as a download. */
export function saveFile(name: string, blob: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A button for work that takes a moment, and says why if it fails. */
export function ActionButton(props: {
  action(): Promise<unknown>;
  children: ComponentChildren;
  class?: string;
  label?: string;
  testId?: string;
}) {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState('');
  async function act() {
    if (busy) return;
    setBusy(true);
    setFailure('');
    try {
      await props.action();
    } catch (error) {
      if (!isAbort(error)) setFailure(toProblem(error).message);
    }
    setBusy(false);
  }
  return (
    <>
      <button
        type="button"
        class={props.class}
        aria-label={props.label}
        aria-busy={busy}
        data-testid={props.testId}
        onClick={act}
      >
        {props.children}
      </button>
      {failure && (
        <span class="failure" role="alert">
          {failure}
        </span>
      )}
    </>
  );
}

/** A button that saves the file that `make` gives. */
export function SaveButton(props: {
  make(): Promise<File>;
  children: ComponentChildren;
  class?: string;
  label?: string;
}) {
  return <ActionButton {...props} action={() => props.make().then((file) => saveFile(file.name, file))} />;
}

/** A file picker that looks like a button. */
export function FileButton(props: {
  onFiles(files: File[]): void;
  children: ComponentChildren;
  class?: string;
  multiple?: boolean;
}) {
  return (
    <label class={`button ${props.class ?? ''}`}>
      {props.children}
      <input
        type="file"
        class="unseen"
        multiple={props.multiple}
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])];
          // The same file, edited, can then be chosen again.
          input.value = '';
          if (files.length > 0) props.onFiles(files);
        }}
      />
    </label>
  );
}
