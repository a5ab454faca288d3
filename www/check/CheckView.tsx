// Whether the null models reproduce the network.
import { useState } from 'preact/hooks';
import { Chart } from '../figure/Chart.tsx';
import { KEEPS, MODELS } from '../settings/names.ts';

import { engine, type Layer, type ModelCheck, type ModelKind, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { runErrand } from '../state/run.ts';
import { Checkbox, Radios, Refusal, Swatch, Table } from '../ui/controls.tsx';
import { SaveButton } from '../ui/files.tsx';
import { whole } from '../ui/format.ts';
import { countsChart, modelColour, statisticChart, wordsFor } from './charts.ts';

function Ranking(props: { check: ModelCheck; hidden: ModelKind[]; onHide(hidden: ModelKind[]): void }) {
  const { check, hidden } = props;
  const names = check.statistics.map(({ name }) => wordsFor(name, check.layer).short);
  const or = (value: number | null, format: (value: number) => string) =>
    value === null ? '–' : format(value);
  const drawn = (model: ModelKind) =>
    check.statistics.some(({ curves }) => curves.some((curve) => curve.model === model));
  return (
    <>
      <Table
        label="The models, best first"
        columns={['Model, best first', ...names, 'Log-likelihood', 'AIC', 'BIC']}
      >
        {check.models.map(({ model, errors, log_likelihood, aic, bic }) => (
          <tr key={model}>
            <th scope="row">
              {drawn(model) ? (
                <Checkbox
                  checked={!hidden.includes(model)}
                  onChange={(show) =>
                    props.onHide(show ? hidden.filter((one) => one !== model) : [...hidden, model])
                  }
                >
                  <Swatch colour={modelColour(model)} /> {MODELS[model]}
                </Checkbox>
              ) : (
                MODELS[model]
              )}
            </th>
            {names.map((name, at) => (
              <td key={name}>{or(errors[at], (error) => `${whole(100 * error)}%`)}</td>
            ))}
            <td>{whole(log_likelihood)}</td>
            <td>{or(aic, whole)}</td>
            <td>{or(bic, whole)}</td>
          </tr>
        ))}
      </Table>
      <p class="muted">
        {names.length > 0 && 'Percentages are a model’s typical (median) error on each pattern below. '}
        AIC and BIC weigh the fit against the number of parameters, and lower is better.
        {check.models.some(({ aic }) => aic === null) &&
          ' A model that describes other data has none, and is not ranked.'}{' '}
      </p>
      <details>
        <summary>What each model keeps</summary>
        {check.models.map(({ model }) => (
          <p key={model}>
            <strong>{MODELS[model]}</strong> keeps {KEEPS[model]}.
          </p>
        ))}
      </details>
    </>
  );
}

function Findings({ shown, check }: { shown: Result; check: ModelCheck }) {
  const [hidden, setHidden] = useState<ModelKind[]>([]);
  const models = check.models.map(({ model }) => model).filter((model) => !hidden.includes(model));
  return (
    <>
      <section class="stack">
        <p class="verdict">{check.verdict}</p>
        {check.note && <p class="notice">{check.note}</p>}
        <Ranking check={check} hidden={hidden} onHide={setHidden} />
      </section>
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
              draw={(width) => statisticChart(statistic, check.layer, models, width)}
              inputs={[check, hidden]}
            />
          ))}
        </div>
      </section>
    </>
  );
}

export function CheckView({ shown }: { shown: Result }) {
  const [layer, setLayer] = useState<Layer>(shown.summary.settings.layer);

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
          onChange={setLayer}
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
