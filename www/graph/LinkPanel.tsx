import { Chart } from '../figure/Chart.tsx';
import { engine, type LinkDetails, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { isolated, selectedLink, selectedNode } from '../state/view.ts';
import { Facts, Refusal } from '../ui/controls.tsx';
import { figure, fromLog, noun, otherLayer, plural, signed, whole } from '../ui/format.ts';
import { jointTable, nullDistribution } from './evidence.ts';
import { isCorrelated, opposedNoun, strengthOf } from './links.ts';
import { NodeButton } from './NodeButton.tsx';
import { communityLabel } from './names.ts';
import { Panel } from './Panel.tsx';
import { stabilityOf } from './Stability.tsx';

interface Evidence {
  shown: Result;
  link: number;
  details: LinkDetails;
  /** What both questions end on. */
  chances: [string, string][];
}

function Matches({ shown, link, details, chances }: Evidence) {
  const { summary, graph } = shown;
  const { observed, expected, distribution } = details;
  const count = plural(observed, noun(otherLayer(summary.settings.layer)));
  const disagree = summary.method === 'paper' && (graph.links.sign[link] < 0 || summary.link === 'disagree');
  const finding = disagree
    ? `They take opposite sides on ${count}`
    : summary.link !== 'liked'
      ? `They match on ${count}`
      : summary.settings.layer === 'items'
        ? `${count} liked both`
        : `Both liked ${count}`;
  return (
    <>
      <p>
        {finding}, where chance would give about {figure(expected)}.
      </p>
      <Facts
        facts={[
          ['Observed', whole(observed)],
          ['Expected', figure(expected)],
          ['Ratio', strengthOf(shown, link)],
          ...chances,
        ]}
      />
      {distribution && (
        <Chart
          name="null distribution"
          description="How many matches chance would give, with the observed number marked."
          draw={(width) => nullDistribution(observed, distribution, width)}
          inputs={[details]}
        />
      )}
    </>
  );
}

function Correlation({ shown: { summary, graph }, link, details, chances }: Evidence) {
  const { observed, expected, correlation, table } = details;
  const { source, target, shared } = graph.links;
  const other = noun(otherLayer(summary.settings.layer));
  const raters = `${plural(shared[link], other)} ${other === 'user' ? 'who rated both' : 'that both rated'}`;
  return (
    <>
      <p>
        Over the {raters}, the correlation is {signed(observed, 2)}, once each {other}’s usual ratings are
        allowed for. Chance would give {signed(expected, 2)}.
      </p>
      <Facts
        facts={[
          ['Correlation', signed(observed, 2)],
          ['By chance', signed(expected, 2)],
          ['Unadjusted', correlation == null ? 'none' : signed(correlation, 2)],
          ...chances,
        ]}
      />
      {table && (
        <>
          <h3>How the two {other === 'user' ? 'were rated' : 'rated'} together</h3>
          <Chart
            name="joint ratings"
            description={`The number of ${other}s with each pair of ratings.`}
            draw={(width) =>
              jointTable(
                table,
                summary.levels,
                [graph.labels[source[link]], graph.labels[target[link]]],
                width,
              )
            }
            inputs={[details]}
          />
        </>
      )}
    </>
  );
}

export function LinkPanel({ shown, link }: { shown: Result; link: number }) {
  const { graph, summary } = shown;
  const { source, target, sign, z, log10_p, log10_q } = graph.links;
  const query = useQuery(() => engine.link(link), [link]);
  const calibrated = summary.method === 'calibrated';
  const chances: Evidence['chances'] = [
    ['p', fromLog(log10_p[link])],
    ['q', fromLog(log10_q[link])],
  ];
  if (calibrated) chances.push(['z', figure(z[link])]);
  chances.push(...stabilityOf(shown, 'links', link));
  const Finding = isCorrelated(summary) ? Correlation : Matches;
  const kind = sign[link] < 0 ? opposedNoun(summary) : 'link';
  const group = isolated.value ? communityLabel(isolated.value) : 'All communities';
  return (
    <Panel
      title={`The evidence for ${kind.startsWith('o') ? 'an' : 'a'} ${kind}`}
      back={selectedNode.value === null ? group : graph.labels[selectedNode.value]}
      onBack={() => {
        selectedLink.value = null;
      }}
    >
      <ul class="list">
        {[source[link], target[link]].map((node) => (
          <li key={node}>
            <NodeButton graph={graph} node={node} />
          </li>
        ))}
      </ul>
      <Refusal query={query} />
      {query.value && (
        <>
          <Finding shown={shown} link={link} details={query.value} chances={chances} />
          <p class="muted">
            p is the {calibrated ? 'approximate' : 'exact'} chance of a result this{' '}
            {calibrated && sign[link] < 0 ? 'low' : 'high'}
            {calibrated && ', among tables with the same counts'}. q is p, adjusted for testing{' '}
            {plural(summary.tests, 'pair')}.{calibrated && ' z is p in standard deviations.'}
            {graph.stability && ' Stability is the share of resamples that find it again.'}
          </p>
        </>
      )}
    </Panel>
  );
}
