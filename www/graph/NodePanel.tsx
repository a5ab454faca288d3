import { answerColours, communityColour } from '../figure/palette.ts';

import { engine, type NodeDetails, type Result } from '../state/engine.ts';
import { showHeatmap } from '../state/lens.ts';
import { useQuery } from '../state/query.ts';
import { isolate, isolated, selectedLink, selectNode } from '../state/view.ts';
import { Bars } from '../ui/Bars.tsx';
import { Facts, Refusal, Swatch } from '../ui/controls.tsx';
import { plural, signed, whole } from '../ui/format.ts';
import { valuesOf } from './colouring.ts';
import { isCorrelated, opposedNoun, strengthOf } from './links.ts';
import { NodeButton } from './NodeButton.tsx';
import { communityLabel, isInferred, standingOf } from './names.ts';
import { LongList, Panel } from './Panel.tsx';
import { stabilityOf } from './Stability.tsx';

function Neighbours(props: { shown: Result; label: string; neighbours: NodeDetails['neighbours'] }) {
  const { graph } = props.shown;
  return (
    <LongList
      label={props.label}
      things={props.neighbours}
      row={({ node, link }) => (
        <>
          <NodeButton graph={graph} node={node} />
          <button
            type="button"
            class="ratio"
            onClick={() => {
              selectedLink.value = link;
            }}
          >
            {strengthOf(props.shown, link)}
            <span class="unseen">: the link to {graph.labels[node]}</span>
          </button>
        </>
      )}
    />
  );
}

export function NodePanel({ shown, node }: { shown: Result; node: number }) {
  const { graph, summary } = shown;
  const query = useQuery(() => engine.node(node), [node]);
  const [linked, opposed] = [1, -1].map(
    (sign) => query.value?.neighbours.filter(({ link }) => graph.links.sign[link] === sign) ?? [],
  );
  const community = graph.nearest[node];
  const facts: [string, string][] = [
    ...(isInferred(graph, node)
      ? [['Evidence', `z = ${graph.evidence[node].toFixed(1)}`] as [string, string]]
      : []),
    ...(Number.isNaN(graph.fit[node]) ? [] : [['Fit', signed(graph.fit[node], 2)] as [string, string]]),
    ...stabilityOf(shown, 'nodes', node),
  ];
  const traits = graph.attributes.filter((attribute) => valuesOf(attribute, node).length > 0);
  return (
    <Panel
      title={graph.labels[node]}
      back={isolated.value ? communityLabel(isolated.value) : 'All communities'}
      onBack={() => selectNode(null)}
    >
      <p class="muted">
        {[
          `Id ${graph.ids[node]}`,
          ...traits
            .slice(0, 4)
            .map(
              (attribute) =>
                `${attribute.name}: ${Array.from(valuesOf(attribute, node), (at) => attribute.values[at]).join(', ')}`,
            ),
        ].join(' · ')}
      </p>
      <div class="row spread">
        {community > 0 && (
          <button type="button" class="plain" onClick={() => isolate(community)}>
            <Swatch colour={communityColour(community)} /> {standingOf(graph, node)}
          </button>
        )}
        {(shown.has_ratings ||
          (summary.settings.layer === 'items' && !!shown.group_heatmaps?.quantities.length)) && (
          <button type="button" class="plain" onClick={showHeatmap}>
            See it in the heatmap
          </button>
        )}
      </div>
      {facts.length > 0 && <Facts facts={facts} />}
      {isInferred(graph, node) && (
        <p class="muted">
          It has no link, so this is only the community whose ratings it is nearest to.
          {graph.evidence[node] < 2 && ' With z under 2, that is little more than a guess.'}
        </p>
      )}
      <Refusal query={query} />
      {query.value && (
        <>
          <h3>{plural(graph.ratings[node], 'rating')}</h3>
          {query.value.counts.length > 0 && (
            <Bars
              names={summary.levels}
              values={query.value.counts}
              colours={answerColours(summary)}
              format={whole}
            />
          )}
          <h3>{plural(linked.length, 'link')}</h3>
          <p class="muted">
            {linked.length === 0
              ? 'It goes with no other clearly more than chance gives.'
              : `Strongest first, with ${isCorrelated(summary) ? 'the correlation' : 'how many times more matches than chance gives'}. Choose a number for the evidence.`}
          </p>
          <Neighbours shown={shown} label="Linked neighbours" neighbours={linked} />
          {opposed.length > 0 && <h3>{plural(opposed.length, opposedNoun(summary))}</h3>}
          <Neighbours shown={shown} label="Opposed neighbours" neighbours={opposed} />
        </>
      )}
    </Panel>
  );
}
