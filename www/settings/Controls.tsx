// The settings of the analysis. Each change runs it again, and the engine reuses what it can.
import type { Result, Settings, Summary } from '../state/engine.ts';
import { shownJob } from '../state/run.ts';
import { optionsOf, Radios } from '../ui/controls.tsx';
import { Alpha } from './Alpha.tsx';
import { alter, modelPatch, set } from './alter.ts';
import { More } from './More.tsx';
import { METHODS } from './names.ts';
import { Signs } from './Signs.tsx';
import { Slider } from './Slider.tsx';

const RESOLUTIONS = [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10];

/** The patch that asks a question under a method. With no question, the method's own default stands. */
function asking(method: Summary['method'], question: Summary['question'] | null) {
  const [opinion, paper] = [question === 'opinion', method === 'paper'];
  return {
    method: paper ? method : null,
    ...modelPatch(paper && question ? (opinion ? 'taste' : 'biscm') : null),
    ...(!paper && { link: question && (opinion ? 'correlated' : 'liked') }),
    ...((paper || !opinion) && { group: null }),
  };
}

/** The question that the settings ask, unless they leave it to the data. */
function questionOf({ link, model }: Settings, method: Summary['method']): Summary['question'] | null {
  if (method === 'calibrated' && link) return link === 'correlated' ? 'opinion' : 'audience';
  return model && (model === 'taste' ? 'opinion' : 'audience');
}

export function Controls({ shown }: { shown: Result }) {
  const { summary, graph } = shown;
  const asked = shownJob.value?.settings ?? {};
  // What was asked for shows at once, even while it runs or if it was refused.
  const unset = { method: null, model: null, link: null, group: null };
  const settings = { ...summary.settings, ...unset, ...asked } as Settings;
  const method = settings.method ?? (summary.settings.method ? 'calibrated' : summary.method);
  const chosen = questionOf(settings, method);
  const correlated = summary.link === 'correlated';

  // A correlation goes by the scale's order, and by its signs only if it has no order.
  const signs = summary.levels.length > 1 ? (['positive', 'negative'] as const) : [];
  const outside = correlated ? (summary.ordered ? 0 : 2) : 1;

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
        value={chosen ?? summary.question}
        options={[
          [
            'audience',
            settings.layer === 'items' ? 'Shared audience' : 'Shared choices',
            'Who rated what counts too.',
          ],
          ['opinion', 'Shared opinion', 'Only how they rated counts.'],
        ]}
        onChange={(question) => alter(asking(method, question))}
      />
      {signs.slice(0, outside).map((sign) => (
        <Signs key={sign} shown={shown} sign={sign} />
      ))}
      {((correlated && summary.ordered) || summary.group === 'topics') && (
        <Radios
          cards
          label="Group them into"
          value={settings.group ?? summary.group}
          options={[
            ['camps', 'Camps', 'Opposites lie apart.'],
            ['topics', 'Topics', 'Opposites go together, reversed.'],
          ]}
          onChange={set('group')}
        />
      )}
      <Alpha value={settings.alpha} curve={graph.curve} onChange={set('alpha')} />
      <Slider
        label="Community resolution"
        value={settings.resolution}
        stops={RESOLUTIONS}
        ends={['Fewer, larger', 'More, smaller']}
        onChange={set('resolution')}
      />
      <Radios
        label="Method"
        value={method}
        options={optionsOf(METHODS)}
        onChange={(next) => alter({ link: null, min_shared: null, ...asking(next, chosen) })}
      />
      <More shown={shown} settings={settings} folded={signs.slice(outside)} />
    </>
  );
}
