import { useState } from 'preact/hooks';
import { wordingOf } from '../settings/names.ts';
import { ShareButton } from '../share/Share.tsx';
import { type Export, engine, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { resultJob, run, type Task } from '../state/run.ts';
import { CopyButton, NumberField, Refusal } from '../ui/controls.tsx';
import { FileButton, SaveButton } from '../ui/files.tsx';
import { capital } from '../ui/format.ts';
import { exported } from './exported.ts';

function Files({ shown: { summary, has_model } }: { shown: Result }) {
  const files: [Export, string, string, boolean][] = [
    ['edges', 'Links', 'CSV, with each overlap, p and q', true],
    ['nodes', capital(summary.settings.layer), 'CSV, with each one’s community', true],
    ['graphml', 'GraphML', 'For Cytoscape, igraph or NetworkX', true],
    ['gexf', 'GEXF', 'For Gephi', true],
    ['probabilities', 'Probabilities', 'CSV, for each user and item', has_model],
    ['multipliers', 'Multipliers', 'CSV of the fitted model', has_model],
    ['summary', 'Summary', 'JSON, with the settings', true],
  ];
  return (
    <section class="stack">
      <h2>Save the results</h2>
      <ul class="files">
        {files.map(
          ([kind, name, about, offered]) =>
            offered && (
              <li key={kind}>
                <SaveButton make={() => exported(kind)}>
                  <strong>{name}</strong> <small>{about}</small>
                </SaveButton>
              </li>
            ),
        )}
      </ul>
      <p class="muted">To save a figure as SVG or PNG, use the buttons under it.</p>
    </section>
  );
}

function Methods() {
  const query = useQuery(async () => (await exported('methods')).text(), []);
  return (
    <section class="stack">
      <h2>A methods paragraph</h2>
      <Refusal query={query} />
      {query.value && (
        <>
          <blockquote>{query.value.trim()}</blockquote>
          <div class="row">
            <CopyButton text={query.value} label="Copy the paragraph" />
            <SaveButton make={() => exported('methods')}>Save as text</SaveButton>
          </div>
        </>
      )}
    </section>
  );
}

function Repeat({ task }: { task: Task }) {
  const command = useQuery(() => engine.command(task), [task]);
  const load = async (file: File) => ({ ...task, settings: await engine.parseSettings(await file.text()) });
  return (
    <section class="stack">
      <h2>Repeat this run</h2>
      <p>The same file and settings always give the same result, here or on the command line.</p>
      <Refusal query={command} />
      {command.value && <pre>{command.value}</pre>}
      <div class="row">
        {command.value && <CopyButton text={command.value} label="Copy the command" />}
        <SaveButton make={() => exported('settings')}>Save the settings</SaveButton>
        <FileButton onFiles={([file]) => run(load(file))}>Load settings</FileButton>
      </div>
    </section>
  );
}

function Samples({ shown }: { shown: Result }) {
  const [number, setNumber] = useState(1);
  async function draw() {
    const sample = await engine.sample(number - 1);
    setNumber(number + 1);
    return sample;
  }
  return (
    <section class="stack">
      <h2>Random networks</h2>
      <p>
        Ratings drawn from the null model, to compare with your own statistics. They keep{' '}
        {wordingOf(shown, shown.summary.cell_model).keeps}, on average. The same number and seed give the same
        draw.
      </p>
      <div class="row ends">
        <NumberField
          label="Draw number"
          value={number}
          min={1}
          max={1e9}
          step={1}
          onChange={(typed) => setNumber(typed ?? 1)}
        />
        <SaveButton make={draw}>Save this draw as CSV</SaveButton>
      </div>
    </section>
  );
}

export function ExportView({ shown }: { shown: Result }) {
  return (
    <div class="page narrow">
      <Files shown={shown} />
      <section class="stack">
        <h2>Share the result</h2>
        <p>As one page that opens anywhere, or as a link.</p>
        <div class="row">
          <ShareButton label="Make a page or a link" />
        </div>
      </section>
      <Methods />
      {resultJob.value && <Repeat task={resultJob.value} />}
      {shown.has_model && <Samples shown={shown} />}
    </div>
  );
}
