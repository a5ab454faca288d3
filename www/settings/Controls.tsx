// The settings of the analysis. Each change runs it again, and the engine reuses what it can.
import type { Result, Settings } from '../state/engine.ts';
import { adjust, shownJob } from '../state/run.ts';
import { NumberField, optionsOf, Radios, Select, Toggles } from '../ui/controls.tsx';
import { Alpha } from './Alpha.tsx';
import { CORRECTIONS, METHODS, RULES, wordingOf } from './names.ts';
import { Slider } from './Slider.tsx';

const RESOLUTIONS = [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10];

export function Controls({ shown }: { shown: Result }) {
  const { summary, graph } = shown;
  const asked = shownJob.value?.settings ?? {};
  // What was asked for shows at once, even while it runs or if it was refused.
  const settings = { ...summary.settings, ...asked };
  const set = (name: keyof Settings) => (value: unknown) => adjust({ [name]: value });

  const signs = (sign: 'positive' | 'negative', label: string) => {
    const other = sign === 'positive' ? 'negative' : 'positive';
    const choose = (levels: string[]) =>
      adjust({ [sign]: levels, [other]: asked[other]?.filter((level) => !levels.includes(level)) ?? null });
    return (
      summary.levels.length > 1 && (
        <Toggles
          label={label}
          options={summary.levels}
          chosen={asked[sign] ?? summary[sign]}
          onChange={choose}
        />
      )
    );
  };

  return (
    <>
      <Radios
        label="Find links between"
        value={settings.layer}
        options={[
          ['items', 'Items'],
          ['users', 'Users'],
        ]}
        onChange={set('layer')}
      />
      <Radios
        cards
        label="What should a link mean?"
        value={settings.model}
        options={[
          [
            'biscm',
            settings.layer === 'items' ? 'Shared audience' : 'Shared choices',
            'Who rated what counts too.',
          ],
          ['taste', 'Shared opinion', 'Only how they rated counts.'],
        ]}
        onChange={set('model')}
      />
      {signs('positive', 'Ratings that count as positive')}
      <Alpha value={settings.alpha} curve={graph.curve} onChange={set('alpha')} />
      <Slider
        label="Community resolution"
        value={settings.resolution}
        stops={RESOLUTIONS}
        ends={['Fewer, larger', 'More, smaller']}
        onChange={set('resolution')}
      />
      <details>
        <summary>More settings</summary>
        <div class="stack">
          {signs('negative', 'Ratings that count as negative')}
          <Select
            label="Two ratings match when"
            value={asked.link ?? summary.link}
            options={optionsOf(RULES)}
            onChange={set('link')}
          />
          <Select
            label="Null model"
            value={settings.model}
            options={shown.models.map(({ kind, title }) => [kind, title])}
            onChange={set('model')}
          />
          <small>Chance keeps {wordingOf(shown, settings.model).keeps}.</small>
          <Select
            label="Correction for many tests"
            value={settings.correction}
            options={optionsOf(CORRECTIONS)}
            onChange={set('correction')}
          />
          <NumberField label="Exact alpha" value={settings.alpha} min={0} max={0.5} onChange={set('alpha')} />
          <NumberField
            label={`Keep ${settings.layer} with at least this many ratings`}
            value={settings.min_ratings}
            min={1}
            max={1e9}
            step={1}
            onChange={set('min_ratings')}
          />
          <Select
            label="Community method"
            value={settings.communities}
            options={optionsOf(METHODS)}
            onChange={set('communities')}
          />
          <NumberField
            label="Random seed"
            value={settings.seed}
            min={0}
            max={2 ** 32 - 1}
            step={1}
            onChange={set('seed')}
          />
        </div>
      </details>
    </>
  );
}
