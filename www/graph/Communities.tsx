// The list of communities.
import { communityColour } from '../figure/palette.ts';
import { engine, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { run, shownJob } from '../state/run.ts';
import { givenNames, isolate } from '../state/view.ts';
import { optionsOf, Swatch, setter } from '../ui/controls.tsx';
import { FileButton } from '../ui/files.tsx';
import { noun, plural } from '../ui/format.ts';
import { itemName } from './Answers.tsx';
import { useEnrichment } from './CommunityPanel.tsx';
import { CONTRASTS } from './Contrasts.tsx';
import { communityLabel, shortTitle } from './names.ts';
import { LongList, PanelTitle } from './Panel.tsx';
import { StabilityNote, StabilityTag } from './Stability.tsx';
import { contrast } from './view.ts';

/** A community in a line: its leading members or, for people known only by ids, the items that define it. */
function Gist({ shown: { graph, summary }, community }: { shown: Result; community: number }) {
  const { leaders } = graph.communities[community - 1];
  const nameless = summary.settings.layer === 'users' && graph.labels[leaders[0]] === graph.ids[leaders[0]];
  const profile = useQuery(() => (nameless ? engine.profile(community) : null), [community]).value;
  if (!nameless) {
    // A title made of names has the first two already.
    const first = givenNames.value[community - 1] || shortTitle(graph, community) ? 0 : 2;
    return (
      <>
        {leaders
          .slice(first, first + 3)
          .map((node) => graph.labels[node])
          .join(' · ')}
      </>
    );
  }
  const sides = { Favours: profile?.favoured ?? [], Rejects: profile?.rejected ?? [] };
  return (
    <>
      {Object.entries(sides).map(
        ([verb, traits]) =>
          traits.length > 0 && (
            <span key={verb}>
              {verb}:{' '}
              {traits
                .slice(0, 3)
                .map(({ label, level }) => (level ? `${level} on ${label}` : itemName(label)))
                .join(' · ')}
            </span>
          ),
      )}
    </>
  );
}

export function Communities({ shown }: { shown: Result }) {
  const { graph, summary } = shown;
  const { layer } = summary.settings;
  const enrichment = useEnrichment(shown);
  const task = shownJob.value;
  return (
    <>
      <p data-testid="meaning">{summary.meaning}</p>
      {task && !task.labels && (
        <FileButton class="plain" onFiles={([labels]) => run({ ...task, labels })}>
          Add names from a second file
        </FileButton>
      )}
      {summary.communities > 0 && (
        <>
          <PanelTitle>Communities</PanelTitle>
          {layer === 'users' && summary.communities > 1 && (
            <div class="row">
              {optionsOf(CONTRASTS).map(([kind, words]) => (
                <button key={kind} type="button" class="small" onClick={() => setter(contrast)(kind)}>
                  {words}
                </button>
              ))}
            </div>
          )}
          <StabilityNote shown={shown} />
          <LongList
            label="Communities"
            things={graph.communities}
            row={({ size, title }, at) => (
              <button type="button" class="community" onClick={() => isolate(at + 1)}>
                <Swatch colour={communityColour(at + 1)} />
                <strong>{communityLabel(at + 1)}</strong>
                <small>{plural(size, noun(layer))}</small>
                <span class="leaders">
                  <Gist shown={shown} community={at + 1} />
                </span>
                <span class="tags">
                  <StabilityTag shown={shown} community={at + 1} />
                  {enrichment?.[at]
                    ?.filter(({ value }) => !title.endsWith(value))
                    .slice(0, 3)
                    .map(({ attribute, value }) => (
                      <span key={attribute + value} title={attribute}>
                        {/^[<≥]|^[\d.-]+$/.test(value) ? `${attribute} ${value}` : value}
                      </span>
                    ))}
                </span>
              </button>
            )}
          />
        </>
      )}
    </>
  );
}
