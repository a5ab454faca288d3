import { axes } from '../figure/axes.ts';
import { Chart } from '../figure/Chart.tsx';
import { legend } from '../figure/legend.ts';
import { type Figure, rectangle, stack } from '../figure/marks.ts';
import { palette } from '../figure/palette.ts';
import { engine, type LinkDetails, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { communityName, isolated, selectedLink, selectedNode, selectNode } from '../state/view.ts';
import { Facts, Refusal } from '../ui/controls.tsx';
import { figure, fromLog, noun, otherLayer, plural, whole } from '../ui/format.ts';
import { Panel } from './Panel.tsx';

type Distribution = NonNullable<LinkDetails['distribution']>;

/** The chance of each number of matches, with the observed number marked. */
function nullDistribution(observed: number, { first, probabilities }: Distribution, width: number): Figure {
  const { hues, ink } = palette.value;
  const size = { width, height: 170 };
  const [low, high] = [Math.min(first, observed), Math.max(first + probabilities.length - 1, observed)];
  const { x, y, box, marks } = axes(
    size,
    { label: 'Matches', domain: [low - 0.5, high + 0.5 + 0.04 * (high - low)], counts: true },
    { label: 'Probability', domain: [0, 1.1 * probabilities.reduce((a, b) => Math.max(a, b))] },
  );
  const step = x(1) - x(0);
  const bar = step > 4 ? step - 1 : step;
  const bars = probabilities.map((chance, at) =>
    rectangle({ x: x(first + at) - bar / 2, y: y(chance), width: bar, height: y(0) - y(chance) }),
  );
  marks.push(
    { kind: 'path', d: bars.join(''), fill: hues[0] },
    { kind: 'path', d: `M${x(observed)} ${box.y}v${box.height}`, stroke: ink, width: 2 },
  );
  const keys = [
    { label: 'By chance', colour: hues[0] },
    { label: `Observed: ${whole(observed)}`, colour: ink, line: true },
  ];
  return stack({ ...size, marks }, legend(keys, width));
}

export function LinkPanel({ shown: { graph, summary }, link }: { shown: Result; link: number }) {
  const query = useQuery(() => engine.link(link), [link]);
  const evidence = query.value;
  const distribution = evidence?.distribution;
  const ends = [graph.links.source[link], graph.links.target[link]];
  const group = isolated.value ? communityName(isolated.value) : 'All communities';
  return (
    <Panel
      title="The evidence for a link"
      back={selectedNode.value === null ? group : graph.labels[selectedNode.value]}
      onBack={() => {
        selectedLink.value = null;
      }}
    >
      <ul class="list">
        {ends.map((node) => (
          <li key={node}>
            <button type="button" class="plain" onClick={() => selectNode(node)}>
              {graph.labels[node]}
            </button>
          </li>
        ))}
      </ul>
      <Refusal query={query} />
      {evidence && (
        <>
          <p>
            They match on {plural(evidence.observed, noun(otherLayer(summary.settings.layer)))}, where chance
            would give about {figure(evidence.expected)}.
          </p>
          <Facts
            facts={[
              ['Observed', whole(evidence.observed)],
              ['Expected', figure(evidence.expected)],
              ['Ratio', `${figure(evidence.ratio)}×`],
              ['p', fromLog(evidence.log10_p)],
              ['q', fromLog(evidence.log10_q)],
            ]}
          />
          {distribution && (
            <Chart
              name="null distribution"
              description="How many matches chance would give, with the observed number marked."
              draw={(width) => nullDistribution(evidence.observed, distribution, width)}
              inputs={[evidence]}
            />
          )}
          <p class="muted">
            p is the chance of this many matches or more. q is p, adjusted for testing{' '}
            {plural(summary.tests, 'pair')}.
          </p>
        </>
      )}
    </Panel>
  );
}
