import { communityColour, levelColours } from '../figure/palette.ts';
import { showHeatmap } from '../heatmap/view.ts';
import { engine, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { communityName, isolate, isolated, selectedLink, selectNode } from '../state/view.ts';
import { Bars } from '../ui/Bars.tsx';
import { Refusal, Swatch } from '../ui/controls.tsx';
import { figure, plural, whole } from '../ui/format.ts';
import { valuesOf } from './colouring.ts';
import { LongList, Panel } from './Panel.tsx';

export function NodePanel({ shown, node }: { shown: Result; node: number }) {
  const { graph, summary } = shown;
  const query = useQuery(() => engine.node(node), [node]);
  const community = graph.community[node];
  const traits = graph.attributes.filter((attribute) => valuesOf(attribute, node).length > 0);
  return (
    <Panel
      title={graph.labels[node]}
      back={isolated.value ? communityName(isolated.value) : 'All communities'}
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
            <Swatch colour={communityColour(community)} /> {communityName(community)}
          </button>
        )}
        {shown.has_model && (
          <button type="button" class="plain" onClick={showHeatmap}>
            See it in the heatmap
          </button>
        )}
      </div>
      <Refusal query={query} />
      {query.value && (
        <>
          <h3>{plural(graph.ratings[node], 'rating')}</h3>
          <Bars
            names={summary.levels}
            values={query.value.counts}
            colours={levelColours(summary.levels.length, summary.ordered)}
            format={whole}
          />
          <h3>{plural(query.value.neighbours.length, 'link')}</h3>
          <p class="muted">
            {query.value.neighbours.length > 0
              ? 'Strongest first, with how many times more matches than chance gives. Choose a number for the evidence.'
              : 'It matches no other clearly more often than chance gives, so the graph leaves it out.'}
          </p>
          <LongList
            label="Linked neighbours"
            things={query.value.neighbours}
            row={({ node: other, link }) => (
              <>
                <button type="button" class="plain" onClick={() => selectNode(other)}>
                  <Swatch colour={communityColour(graph.community[other])} /> {graph.labels[other]}
                </button>
                <button
                  type="button"
                  class="ratio"
                  onClick={() => {
                    selectedLink.value = link;
                  }}
                >
                  {figure(graph.links.observed[link] / graph.links.expected[link])}×
                  <span class="unseen">: the link to {graph.labels[other]}</span>
                </button>
              </>
            )}
          />
        </>
      )}
    </Panel>
  );
}
