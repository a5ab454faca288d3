// Whether the null models reproduce the network.
import type { ComponentChildren } from 'preact';
import { Chart } from '../figure/Chart.tsx';
import { wordingOf } from '../settings/names.ts';
import { isText, listOf, oneOf, orNull } from '../state/checks.ts';
import { engine, type ModelCheck, type ModelKind, type ModelScore, type Result } from '../state/engine.ts';
import { kept } from '../state/kept.ts';
import { useQuery } from '../state/query.ts';
import { runErrand } from '../state/run.ts';
import { sameLayer } from '../state/stamps.ts';
import { Checkbox, Radios, Refusal, RowGroup, Swatch, Table } from '../ui/controls.tsx';
import { SaveButton } from '../ui/files.tsx';
import { whole } from '../ui/format.ts';
import { countsChart, modelColour, statisticChart, wordsFor } from './charts.ts';
import { Shuffles } from './Shuffles.tsx';

/** The layer to measure, unless that is the graph's. */
const checked = kept('check_layer', null, orNull(oneOf('items', 'users')), { within: sameLayer });
const hidden = kept('check_hidden', [], listOf(isText));

/** A row for each model. Those that cannot be ranked stand apart. */
function Scores(props: {
  label: string;
  columns: string[];
  models: ModelScore[];
  name(model: ModelKind): ComponentChildren;
  cells(score: ModelScore): string[];
}) {
  const row = (score: ModelScore) => (
    <tr key={score.model}>
      <th scope="row">{props.name(score.model)}</th>
      {props.cells(score).map((cell, at) => (
        <td key={at}>{cell}</td>
      ))}
    </tr>
  );
  const unranked = props.models.filter(({ aic }) => aic === null);
  return (
    <Table label={props.label} columns={props.columns}>
      {props.models.filter(({ aic }) => aic !== null).map(row)}
      {unranked.length > 0 && (
        <RowGroup columns={props.columns.length}>Not ranked, as they describe other data</RowGroup>
      )}
      {unranked.map(row)}
    </Table>
  );
}

function Ranking({ shown, check }: { shown: Result; check: ModelCheck }) {
  const names = check.statistics.map(({ name }) => wordsFor(name, check.layer).short);
  const or = (value: number | null, format: (value: number) => string) =>
    value === null ? '–' : format(value);
  const drawn = ({ model }: ModelScore) =>
    check.statistics.some(({ curves }) => curves.some((curve) => curve.model === model));
  return (
    <>
      <div class="scores">
        <div class="stack">
          <Scores
            label="The models, best first"
            columns={['Model, best first', 'AIC', 'BIC', 'Log-likelihood']}
            models={check.models}
            name={(model) => wordingOf(shown, model).title}
            cells={({ aic, bic, log_likelihood }) => [aic, bic, log_likelihood].map((one) => or(one, whole))}
          />
          <p class="muted">
            AIC and BIC weigh the fit against the number of parameters, and lower is better.
          </p>
        </div>
        {names.length > 0 && (
          <div class="stack">
            <Scores
              label="Errors on each pattern"
              columns={['Error on', ...names]}
              models={check.models.filter(drawn)}
              name={(model) => (
                <Checkbox
                  checked={!hidden.value.includes(model)}
                  onChange={(show) => {
                    hidden.value = show
                      ? hidden.value.filter((one) => one !== model)
                      : [...hidden.value, model];
                  }}
                >
                  <Swatch colour={modelColour(shown, model)} /> {wordingOf(shown, model).title}
                </Checkbox>
              )}
              cells={({ errors }) => errors.map((error) => or(error, (share) => `${whole(100 * share)}%`))}
            />
            <p class="muted">
              A model’s typical (median) error on each pattern below: four neighbour degrees, and
              checkerboards.
            </p>
          </div>
        )}
      </div>
      <details>
        <summary>What each model keeps</summary>
        {check.models.map(({ model }) => (
          <p key={model}>
            <strong>{wordingOf(shown, model).title}</strong> keeps {wordingOf(shown, model).keeps}.
          </p>
        ))}
      </details>
    </>
  );
}

function Findings({ shown, check }: { shown: Result; check: ModelCheck }) {
  const models = check.models.map(({ model }) => model).filter((model) => !hidden.value.includes(model));
  return (
    <>
      <section class="stack">
        <p class="verdict">{check.verdict}</p>
        {check.note && <p class="notice">{check.note}</p>}
        <Ranking shown={shown} check={check} />
      </section>
      <Shuffles shown={shown} />
      <section class="stack">
        <div class="row spread">
          <h2>Your data against each model</h2>
          {check.statistics.length > 0 && (
            <SaveButton class="plain" make={() => engine.motifs(check.layer)}>
              Save the values as CSV
            </SaveButton>
          )}
        </div>
        {check.statistics.length > 0 && (
          <p class="muted">
            Dots are your data. A line is what a model expects, in a band of two standard deviations. Untick a
            model above to hide it.
          </p>
        )}
        <div class="charts">
          <Chart
            name="counts of each level"
            description="Expected against observed counts of each level."
            draw={(width) => countsChart(check, shown.summary.ordered, width)}
            inputs={[check]}
          />
          {check.statistics.map((statistic) => (
            <Chart
              key={statistic.name}
              name={statistic.name}
              description={wordsFor(statistic.name, check.layer).title}
              draw={(width) => statisticChart(shown, statistic, check.layer, models, width)}
              inputs={[check, hidden.value]}
            />
          ))}
        </div>
      </section>
    </>
  );
}

export function CheckView({ shown }: { shown: Result }) {
  const own = shown.summary.settings.layer;
  const layer = checked.value ?? own;
  const query = useQuery(() => runErrand('check', (onEvent) => engine.check(layer, onEvent)), [layer]);
  return (
    <div class="page">
      <div class="row spread">
        <h2>Which idea of chance fits your data best?</h2>
        <Radios
          quiet
          label="Check"
          value={layer}
          options={[
            ['items', 'By item'],
            ['users', 'By user'],
          ]}
          onChange={(chosen) => {
            checked.value = chosen === own ? null : chosen;
          }}
        />
      </div>
      <Refusal query={query} />
      {query.value ? (
        <Findings shown={shown} check={query.value} />
      ) : (
        !query.problem && <p class="muted">Fitting each model to your data…</p>
      )}
    </div>
  );
}
