import { useState } from 'preact/hooks';
import { wordingOf } from '../settings/names.ts';
import { ShareButton } from '../share/Share.tsx';
import { oneOf } from '../state/checks.ts';
import { type Export, engine, type Result } from '../state/engine.ts';
import { kept } from '../state/kept.ts';
import { useQuery } from '../state/query.ts';
import { resultJob, run, type Task } from '../state/run.ts';
import { CopyButton, NumberField, Radios, Refusal, setter } from '../ui/controls.tsx';
import { FileButton, SaveButton } from '../ui/files.tsx';
import { capital, otherLayer } from '../ui/format.ts';
import { exported } from './exported.ts';

function Files({ shown: { summary, has_ratings } }: { shown: Result }) {
  const { layer } = summary.settings;
  const other = otherLayer(layer);
  // A page that was saved without the ratings has no users, unless they are the layer.
  const described = summary.communities > 0 && (has_ratings || layer === 'users');
  const files: [Export, string, string, boolean][] = [
    ['edges', 'Links', 'CSV, with each one’s z, p and q', true],
    ['opposed', 'Opposed links', 'CSV, with the same columns', summary.opposed !== null],
    ['nodes', capital(layer), 'CSV, with each one’s community and fit', true],
    ['others', `${capital(other)} by community`, 'CSV, with the one that each leans to', described],
    ['communities', 'Communities', 'CSV, with their names and sizes', summary.communities > 0],
    ['profiles', 'Profiles', `CSV of the ${other} that define each community`, described],
    ['graphml', 'GraphML', 'For Cytoscape, igraph or NetworkX', true],
    ['gexf', 'GEXF', 'For Gephi', true],
    ['probabilities', 'Probabilities', 'CSV, for each user and item', has_ratings],
    ['multipliers', 'Multipliers', 'CSV of the fitted model', has_ratings],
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
        <FileButton onFiles={([file]) => run(() => load(file))}>Load settings</FileButton>
      </div>
    </section>
  );
}

const draws = kept('export_draws', 'model', oneOf('model', 'fixed'));

function Samples({ shown }: { shown: Result }) {
  const [number, setNumber] = useState(1);
  const fixed = draws.value === 'fixed';
  async function draw() {
    const sample = await (fixed ? engine.shuffle : engine.sample)(number - 1);
    setNumber(number + 1);
    return sample;
  }
  const keeps = fixed
    ? 'Every user and item keeps its counts exactly'
    : `They keep ${wordingOf(shown, shown.summary.cell_model).keeps}, on average`;
  return (
    <section class="stack">
      <h2>Random networks</h2>
      <Radios
        quiet
        label="Kind of random network"
        value={draws.value}
        options={[
          ['model', 'Drawn from the model'],
          ['fixed', 'Shuffled'],
        ]}
        onChange={setter(draws)}
      />
      <p>
        Random ratings, to compare with your own statistics. {keeps}. The same number and seed give the same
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
      {shown.has_ratings && <Samples shown={shown} />}
    </div>
  );
}
