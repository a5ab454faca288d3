import { useState } from 'preact/hooks';
import { settingsJson } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { type Origin, publishedOf, type Task } from '../state/run.ts';
import { viewToShare } from '../state/view.ts';
import { CopyButton, Refusal } from '../ui/controls.tsx';
import { checksumOf } from './fetch.ts';
import { hasOwnLabels } from './follow.ts';
import { webAddress, writeLink } from './link.ts';

function Address(props: { of: File; onChange(address: string | null): void }) {
  return (
    <label class="field">
      Address of {props.of.name}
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

/** How the names that a link to `origin` brings differ from those on show, if they do. */
function namesLost(task: Task, origin: Origin): string | null {
  if (!task.labels) {
    const restored = 'example' in origin && task.published?.labels;
    return restored ? 'The link brings back the example’s own file of names.' : null;
  }
  if (!hasOwnLabels(task) || ('url' in origin && origin.labels)) return null;
  return `The link can’t bring the names in ${task.labels.name}, which is on your computer. A saved page holds them.`;
}

export function AsLink({ task }: { task: Task }) {
  const from = publishedOf(task);
  const [typedUrl, setUrl] = useState<string | null>(null);
  const [typedLabels, setLabels] = useState<string | null>(null);
  const known = from && 'url' in from.origin ? from.origin : null;
  const url = known?.url ?? typedUrl;
  const labels = hasOwnLabels(task) ? typedLabels : task.labels && known?.labels;
  const origin = url ? { url, ...(labels && { labels }) } : from?.origin;
  const checksum = useQuery(() => (!from && url ? checksumOf(task.file) : null), [!url]);
  const data = from?.checksum ?? checksum.value;
  const link =
    origin && data && writeLink({ origin, data, settings: settingsJson(task.settings), view: viewToShare() });
  const lost = origin && namesLost(task, origin);
  return (
    <section class="stack">
      <h3>As a link</h3>
      <p>
        A link holds the data’s address, these settings and this view, but no ratings.
        {!from && ' If your file is also on the web, give its address.'}
      </p>
      {!from && <Address of={task.file} onChange={setUrl} />}
      {(!from || known) && task.labels && hasOwnLabels(task) && (
        <Address of={task.labels} onChange={setLabels} />
      )}
      <Refusal query={checksum} />
      {lost && <p class="notice">{lost}</p>}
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
