// The file of names: how it was matched to the ids, and the means to change that.
import { result, resultJob, run, type Task } from '../state/run.ts';
import { Select } from '../ui/controls.tsx';
import { FileButton } from '../ui/files.tsx';
import { correct, stay, withNames } from './correct.ts';

export function Names({ task }: { task: Task }) {
  const shown = resultJob.value;
  const match =
    shown?.file === task.file && shown.labels === task.labels ? result.value?.receipt.names : null;
  const columns = match?.columns.map((reference): [string, string] => [
    reference,
    reference.replace(/^#/, 'column '),
  ]);
  function attach(labels: File | null): void {
    stay();
    run(withNames(task, labels));
  }
  return (
    <section class="stack" aria-label="Names">
      <h3>Names</h3>
      {match ? (
        <p class={2 * match.matched < match.nodes ? 'notice' : undefined}>{match.sentence}</p>
      ) : (
        <p class="muted">
          A second file can give a name to each id. Its other columns, such as genre or party, become
          attributes.
        </p>
      )}
      {task.labels && match && columns && (
        <div class="row ends">
          <Select
            label="It names"
            value={match.layer}
            options={[
              ['items', 'The items'],
              ['users', 'The users'],
            ]}
            onChange={(labels_layer) => correct({ labels_layer })}
          />
          <Select
            label="Column of ids"
            value={match.columns[match.id]}
            options={columns}
            onChange={(labels_id) => correct({ labels_id })}
          />
          <Select
            label="Column of names"
            value={match.columns[match.name ?? -1] ?? 'none'}
            options={[...columns, ['none', 'None']]}
            onChange={(labels_name) => correct({ labels_name })}
          />
        </div>
      )}
      <div class="row">
        <FileButton onFiles={([labels]) => attach(labels)}>Choose a file of names</FileButton>
        {task.labels && (
          <button type="button" class="plain" onClick={() => attach(null)}>
            Remove {task.labels.name}
          </button>
        )}
      </div>
    </section>
  );
}
