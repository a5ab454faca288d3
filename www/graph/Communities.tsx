// The list of communities.
import { communityColour } from '../figure/palette.ts';
import type { Result } from '../state/engine.ts';
import { run, shownJob } from '../state/run.ts';
import { isolate } from '../state/view.ts';
import { optionsOf, Swatch, setter } from '../ui/controls.tsx';
import { FileButton } from '../ui/files.tsx';
import { noun, plural } from '../ui/format.ts';
import { useEnrichment } from './CommunityPanel.tsx';
import { CONTRASTS } from './Contrasts.tsx';
import { communityLabel } from './names.ts';
import { LongList, PanelTitle } from './Panel.tsx';
import { StabilityNote, StabilityTag } from './Stability.tsx';
import { contrast } from './view.ts';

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
            row={({ size, leaders }, at) => (
              <button type="button" class="community" onClick={() => isolate(at + 1)}>
                <Swatch colour={communityColour(at + 1)} />
                <strong>{communityLabel(at + 1)}</strong>
                <small>{plural(size, noun(layer))}</small>
                <span class="leaders">
                  {leaders
                    .slice(0, 3)
                    .map((node) => graph.labels[node])
                    .join(' · ')}
                </span>
                <span class="tags">
                  <StabilityTag shown={shown} community={at + 1} />
                  {enrichment?.[at]?.slice(0, 3).map(({ attribute, value }) => (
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
