// The settings that are folded away, and a line that says which of them have been changed.
import type { ComponentChildren } from 'preact';
import { engine, type Result, type Settings } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { NumberField, optionsOf, Select } from '../ui/controls.tsx';
import { otherLayer } from '../ui/format.ts';
import { alter, modelPatch, set } from './alter.ts';
import { ALGORITHMS, CORRECTIONS, PAPER_RULES, wordingOf } from './names.ts';
import { Signs } from './Signs.tsx';

/** A setting, its name among the changed ones, and its control. */
type Folded = [keyof Settings, string, ComponentChildren];

/** `settings` are those asked for, and `folded` the signs that have no control outside. */
export function More(props: { shown: Result; settings: Settings; folded: ('positive' | 'negative')[] }) {
  const { shown, settings } = props;
  const { summary } = shown;
  const { layer, format } = settings;
  const defaults = useQuery(() => engine.parseSettings(JSON.stringify({ format })), []).value;
  const models = shown.models.map(({ kind, title }) => [kind, title] as const);
  const model = settings.model ?? summary.model;
  const count = (name: 'min_shared' | 'min_ratings' | 'seed', label: string, min: number) => (
    <NumberField
      label={label}
      value={settings[name]}
      min={min}
      max={2 ** 32 - 1}
      step={1}
      onChange={set(name)}
    />
  );
  const select = (
    name: keyof Settings,
    label: string,
    value: string,
    options: (readonly [string, string])[],
  ) => <Select label={label} value={value} options={options} onChange={set(name)} />;

  const ofMethod: Folded[] =
    summary.method === 'paper'
      ? [
          [
            'link',
            'link rule',
            select('link', 'Two ratings match when', settings.link ?? summary.link, optionsOf(PAPER_RULES)),
          ],
          [
            'model',
            'null model',
            <>
              <Select
                label="Null model"
                value={model}
                options={models}
                onChange={(kind) => alter(modelPatch(kind))}
              />
              <small>Chance keeps {wordingOf(shown, model).keeps}.</small>
            </>,
          ],
        ]
      : [
          [
            'min_shared',
            `fewest shared ${otherLayer(layer)}`,
            count('min_shared', `A link needs at least this many ${otherLayer(layer)}`, 1),
          ],
        ];
  const controls: Folded[] = [
    ...props.folded.map(
      (sign): Folded => [sign, `${sign} ratings`, <Signs key={sign} shown={shown} sign={sign} />],
    ),
    ...ofMethod,
    [
      'correction',
      'correction',
      select('correction', 'Correction for many tests', settings.correction, optionsOf(CORRECTIONS)),
    ],
    [
      'min_ratings',
      'fewest ratings',
      count('min_ratings', `Keep ${layer} with at least this many ratings`, 1),
    ],
    [
      'communities',
      'community method',
      select('communities', 'Community method', settings.communities, optionsOf(ALGORITHMS)),
    ],
    ['seed', 'seed', count('seed', 'Random seed', 0)],
    [
      'cell_model',
      'model for heatmaps',
      select(
        'cell_model',
        'Model for heatmaps and predictions',
        settings.cell_model ?? summary.cell_model,
        models,
      ),
    ],
  ];
  // The question's two cards show these models.
  const onCards = model === 'biscm' || model === 'taste';
  const usual = (name: keyof Settings) =>
    settings[name] === defaults?.[name] ||
    (name === 'model' && onCards) ||
    (name === 'cell_model' && settings[name] === 'biscm');
  const changed = controls.filter(([name]) => defaults && !usual(name));

  return (
    <div>
      <details>
        <summary>More settings</summary>
        <div class="stack">
          <NumberField label="Exact alpha" value={settings.alpha} min={0} max={0.5} onChange={set('alpha')} />
          {controls.map(([name, , control]) => (
            <div key={name}>{control}</div>
          ))}
        </div>
      </details>
      {changed.length > 0 && (
        <p class="muted">
          Changed: {changed.map(([, words]) => words).join(', ')}.{' '}
          <button
            type="button"
            class="plain"
            onClick={() =>
              alter({
                ...Object.fromEntries(changed.map(([name]) => [name, null])),
                ...(summary.method === 'paper' && {
                  method: 'paper',
                  ...modelPatch(onCards ? model : null, null),
                }),
              })
            }
          >
            Reset
          </button>
        </p>
      )}
    </div>
  );
}
