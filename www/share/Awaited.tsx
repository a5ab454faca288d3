// What the page asks before it can open a link, or go back to earlier work.
import { FileButton } from '../ui/files.tsx';
import type { Files, Needed } from './entries.ts';
import { awaited, giveAwaited } from './history.ts';

const leave = () => {
  awaited.value = null;
};

/** Names the other site that a link would download from, and waits for a yes. */
function Consent({ sites, agree }: { sites: string[]; agree(): void }) {
  return (
    <section class="problem question" aria-labelledby="consent-title">
      <h2 id="consent-title">This link opens data from another site</h2>
      <p>
        The data is at <strong>{sites.map((site) => new URL(site).host).join(' and ')}</strong>, which will
        see your internet address, as any site that you visit does. The analysis then runs on your computer.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={agree}>
          Download and open it
        </button>
        <button type="button" onClick={leave}>
          No, leave it
        </button>
      </div>
    </section>
  );
}

function Missing({ missing, give }: { missing: Needed; give(files: Files, without?: Needed): void }) {
  const names = [missing.file, missing.labels].filter(Boolean).join(' and ');
  // A file that was renamed is taken for the first that is missing.
  const take = (files: File[]) =>
    giveAwaited(files) || give({ [missing.file ? 'file' : 'labels']: files[0] });
  return (
    <section class="problem question" aria-labelledby="missing-title">
      <h2 id="missing-title">Open {names} again</h2>
      <p>
        Your settings, names and view are kept. The page keeps no copy of your data, and the browser can no
        longer hand it back, as happens when a file has changed or moved.
      </p>
      <div class="row">
        <FileButton class="primary" multiple onFiles={take}>
          Choose {names}
        </FileButton>
        {!missing.file && (
          <button type="button" onClick={() => give({}, { labels: undefined })}>
            Go on without it
          </button>
        )}
        <button type="button" onClick={leave}>
          Start again
        </button>
      </div>
    </section>
  );
}

export function Awaited() {
  const asked = awaited.value;
  if (asked && 'missing' in asked) return <Missing {...asked} />;
  return asked && asked.sites.length > 0 ? <Consent {...asked} /> : null;
}
