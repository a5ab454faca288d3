import { palette } from '../figure/palette.ts';
import { alter } from '../settings/alter.ts';
import type { Result } from '../state/engine.ts';
import { saved, shownJob } from '../state/run.ts';
import {
  colourBy,
  isolated,
  selectedLink,
  selectedNode,
  selectNode,
  showDisagreements,
} from '../state/view.ts';
import { Checkbox, Select, Swatch, setter } from '../ui/controls.tsx';
import { plural } from '../ui/format.ts';
import { Search } from '../ui/Search.tsx';
import { Advice } from './Advice.tsx';
import { Communities } from './Communities.tsx';
import { CommunityPanel } from './CommunityPanel.tsx';
import { Contrasts } from './Contrasts.tsx';
import { LinkPanel } from './LinkPanel.tsx';
import { isCorrelated, opposedNoun } from './links.ts';
import { NodePanel } from './NodePanel.tsx';
import { isInferred } from './names.ts';
import { Picture } from './Picture.tsx';
import { contrast, pickedValue, showInferred } from './view.ts';

function Details({ shown }: { shown: Result }) {
  if (selectedLink.value !== null) return <LinkPanel shown={shown} link={selectedLink.value} />;
  if (selectedNode.value !== null)
    return <NodePanel key={selectedNode.value} shown={shown} node={selectedNode.value} />;
  if (isolated.value !== null)
    return <CommunityPanel key={isolated.value} shown={shown} community={isolated.value} />;
  if (contrast.value && shown.summary.communities > 1)
    return <Contrasts shown={shown} kind={contrast.value} />;
  return <Communities shown={shown} />;
}

function Drawing({ shown }: { shown: Result }) {
  const { graph, summary } = shown;
  const attribute = graph.attributes.find(({ name }) => name === colourBy.value);
  const value = attribute?.values.includes(pickedValue.value) ? pickedValue.value : '';
  // Shared opinion and topics always have their opposed links. Otherwise they take a run of their own.
  const always = isCorrelated(summary) || summary.group === 'topics';
  const opposed = always ? showDisagreements.value : !!(shownJob.value?.settings ?? summary.settings).opposed;
  const canOppose = always ? !!summary.opposed : !saved.value && summary.can_oppose;
  return (
    <div class="drawing">
      <Advice shown={shown} />
      <div class="toolbar">
        {graph.attributes.length > 0 && (
          <Select
            label="Colour by"
            value={attribute?.name ?? ''}
            options={[['', 'Community'], ...graph.attributes.map(({ name }) => [name, name] as const)]}
            onChange={(name) => {
              colourBy.value = name || null;
            }}
          />
        )}
        {attribute?.numbers.length === 0 && (
          <Select
            label="Pick out"
            value={value}
            options={[['', 'The commonest'], ...attribute.values.map((one) => [one, one] as const)]}
            onChange={setter(pickedValue)}
          />
        )}
        {canOppose && (
          <Checkbox
            checked={opposed}
            onChange={always ? setter(showDisagreements) : (on) => alter({ opposed: on || null })}
          >
            Show {summary.group === 'topics' && 'all '}
            {opposedNoun(summary)}s <Swatch colour={palette.value.against} />
          </Checkbox>
        )}
        {graph.nearest.some((_, node) => isInferred(graph, node)) && (
          <Checkbox checked={showInferred.value} onChange={setter(showInferred)}>
            Show inferred {summary.settings.layer}
          </Checkbox>
        )}
      </div>
      <Picture
        shown={shown}
        look={{
          isolated: isolated.value,
          attribute,
          value,
          opposed,
          inferred: showInferred.value,
        }}
      />
    </div>
  );
}

export function GraphView({ shown }: { shown: Result }) {
  const { summary } = shown;
  const { layer } = summary.settings;
  return (
    <div class="graph-view">
      {summary.communities > 0 ? (
        <Drawing shown={shown} />
      ) : (
        <div class="empty">
          <h2>{summary.edges > 0 ? 'No communities to draw' : 'No links to draw'}</h2>
          {summary.edges > 0 && <p>Links of disagreement form no communities. The Tables tab lists them.</p>}
          {!!summary.opposed && <p>The Tables tab lists {plural(summary.opposed, opposedNoun(summary))}.</p>}
          <Advice shown={shown} />
        </div>
      )}
      <section class="details stack" aria-label="Details">
        <Search layers={[layer]} onPick={({ node }) => selectNode(node)} />
        <Details shown={shown} />
      </section>
    </div>
  );
}
