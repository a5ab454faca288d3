import { cancelled, status } from '../state/run.ts';
import { FileButton } from '../ui/files.tsx';
import { Examples } from './Examples.tsx';
import { openFiles } from './intake.ts';
import { LinkCount, RunProgress } from './Progress.tsx';

/** The first screen. It stays in place during the first run, which leaves little to repaint. */
export function Welcome() {
  return (
    <div class="welcome">
      <h2>Find the groups in your rating data</h2>
      <p class="lead">
        Give it a file of who rated what, and it shows which items or people go together more often than
        chance allows, while the file stays on your computer.
      </p>
      <div class="drop-zone">
        {status.value === 'running' ? (
          <>
            <RunProgress />
            <LinkCount />
          </>
        ) : (
          <>
            <p class="headline">Drop a file of ratings, votes or survey answers here</p>
            <FileButton class="primary" multiple onFiles={openFiles}>
              Choose a file
            </FileButton>
            <p class="muted">
              CSV, Excel or text, with a row for each rating or for each person. You can also paste a table,
              or drop a second file of names along with the first.
            </p>
            {cancelled.value && <p role="status">The run was cancelled.</p>}
          </>
        )}
      </div>
      <Examples />
    </div>
  );
}
