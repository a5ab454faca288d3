// Saving a page, with a true account of what will be in it.
import { useState } from 'preact/hooks';
import { kindOnShow, kindsOf } from '../heatmap/kinds.ts';
import type { Result } from '../state/engine.ts';
import { TABS, tabToShare } from '../state/view.ts';
import { Checkbox } from '../ui/controls.tsx';
import { ActionButton } from '../ui/files.tsx';
import { plural } from '../ui/format.ts';
import { type PageOptions, savePage } from './save.ts';

function Contents({ shown, options }: { shown: Result; options: PageOptions }) {
  const { summary, graph, fewest_people: fewest } = shown;
  if (options.ratings)
    return <p>It will hold every rating, with the id, name and attributes of whoever gave it.</p>;
  const few = summary.users < fewest;
  const groups = `groups of at least ${fewest} people`;
  const heatmaps = few
    ? `It has no heatmaps, as they need ${groups}.`
    : `Its heatmaps are averaged over ${groups}.`;
  if (summary.settings.layer === 'items')
    return (
      <p>
        It holds the items, their links and communities, and totals, but no person’s id, counts or ratings.{' '}
        {heatmaps}
      </p>
    );
  const attributes = graph.attributes.map(({ name }) => name).join(', ');
  const named = !options.replaceIds;
  return (
    <>
      <p>
        This graph is of people. For each of {plural(summary.users, 'person', 'people')}, the page will hold:
      </p>
      <ul>
        <li>
          {named
            ? `their id and name${attributes && `, and their ${attributes}`}`
            : 'a random number, in place of their id, name and attributes'}
        </li>
        <li>their number of ratings, their community, and how well and how stably they fit it</li>
        <li>who they are linked or opposed to, and how strongly</li>
      </ul>
      <p>
        It holds no single rating. But each community of {fewest} or more comes with its totals on the items
        that define it, and where its members agree, those show what each answered. {heatmaps}
        {!named &&
          ' Someone who knows these people may still recognise one by their links or their number of ratings.'}
      </p>
    </>
  );
}

/** What is on show, if only a page with the ratings can show it. */
function lacking(shown: Result): string | null {
  const tab = tabToShare.value;
  if (tab === 'check' || tab === 'predictions') return `The ${TABS[tab]} tab`;
  if (tab !== 'heatmaps' || !shown.has_ratings) return null;
  const kind = kindOnShow(kindsOf(shown));
  return shown.private_heatmaps.some(({ type }) => type === kind.quantity.type) ? `“${kind.title}”` : null;
}

export function AsPage({ shown }: { shown: Result }) {
  const [options, setOptions] = useState<PageOptions>({ ratings: false, replaceIds: false });
  const lost = !options.ratings && lacking(shown);
  return (
    <section class="stack">
      <h3>As a page</h3>
      <p>One HTML file, which opens on this view in any current browser, offline.</p>
      <div class="stack" aria-live="polite">
        <Contents shown={shown} options={options} />
      </div>
      {lost && <p class="notice">{lost} needs the ratings, so it will be left out.</p>}
      {shown.summary.settings.layer === 'users' && (
        <Checkbox
          checked={options.replaceIds}
          onChange={(replaceIds) => setOptions({ ratings: false, replaceIds })}
        >
          Replace their ids with numbers
        </Checkbox>
      )}
      {shown.has_ratings && (
        <Checkbox
          checked={options.ratings}
          onChange={(ratings) => setOptions({ ratings, replaceIds: false })}
        >
          Include each user’s id and ratings
        </Checkbox>
      )}
      <div class="row">
        <ActionButton class="primary" action={() => savePage(shown, options)}>
          {options.ratings ? 'Save the page with ratings' : 'Save the page'}
        </ActionButton>
      </div>
    </section>
  );
}
