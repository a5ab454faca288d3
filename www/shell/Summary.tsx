// What a run found, in numbers.

import { CORRECTIONS, METHODS, RULES, wordingOf } from '../settings/names.ts';
import type { Result } from '../state/engine.ts';
import { forgetSetAside, setAside } from '../state/names.ts';
import { linkCount, saved } from '../state/run.ts';
import { Facts } from '../ui/controls.tsx';
import { figure, noun, plural, whole } from '../ui/format.ts';
import { LinkCount } from './Progress.tsx';

export function Headline({ shown: { summary }, stale }: { shown: Result; stale: boolean }) {
  const { layer } = summary.settings;
  return (
    <div class="outcome">
      {linkCount.value === null ? (
        <p class="headline muted">{plural(summary.edges, 'link')}</p>
      ) : (
        <LinkCount />
      )}
      <p class="muted">
        {plural(summary[layer], noun(layer))}
        {!stale && summary.communities > 0 && ` · ${plural(summary.communities, 'community', 'communities')}`}
      </p>
    </div>
  );
}

export function SetAside() {
  const names = setAside.value;
  if (names.length === 0) return null;
  const listed = new Intl.ListFormat('en-GB').format(names.map((name) => `“${name}”`));
  const [are, them] = names.length === 1 ? ['is', 'it'] : ['are', 'them'];
  return (
    <div class="notice set-aside" role="status">
      <p>
        {listed} {are} set aside, until a community has the same members again.
      </p>
      <button type="button" class="plain" onClick={forgetSetAside}>
        Forget {them}
      </button>
    </div>
  );
}

export function RunFacts({ shown }: { shown: Result }) {
  const { summary } = shown;
  const { alpha, correction } = summary.settings;
  const facts: [string, string][] = [
    ['Users', whole(summary.users)],
    ['Items', whole(summary.items)],
    ['Ratings', whole(summary.ratings)],
    ['Pairs tested', whole(summary.tests)],
    ['Modularity', summary.modularity === null ? 'none' : figure(summary.modularity)],
    ['Fit residual', figure(summary.max_residual)],
  ];
  // A saved page has no controls to show these.
  const settings: [string, string][] = [
    ['Method', METHODS[summary.method]],
    ['Null model', wordingOf(shown, summary.model).title],
    ['A match', RULES[summary.link]],
    ['Positive', summary.positive.join(', ') || 'none'],
    ['Negative', summary.negative.join(', ') || 'none'],
    ['Alpha', figure(alpha)],
    ['Correction', CORRECTIONS[correction]],
  ];
  return (
    <section class="run-facts" aria-label="Summary">
      <Facts facts={facts} />
      {saved.value && <Facts facts={settings} />}
    </section>
  );
}
