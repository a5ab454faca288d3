// What the communities of people differ on most, and what they all agree on.
import { communityColour } from '../figure/palette.ts';
import { engine, type Result, type Summary } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { Refusal } from '../ui/controls.tsx';
import { AnswerKeys, Answers } from './Answers.tsx';
import { Panel } from './Panel.tsx';
import { contrast } from './view.ts';

export const CONTRASTS = { dividing: 'What divides them', consensus: 'What they all agree on' };

/** Bars for more communities than this would hide the pattern. */
const MOST_GROUPS = 6;

function leansAgainst({ levels, positive, negative }: Summary, counts: number[]): boolean {
  const sign = (level: string) => Number(positive.includes(level)) - Number(negative.includes(level));
  return counts.reduce((sum, count, at) => sum + count * sign(levels[at]), 0) < 0;
}

export function Contrasts({
  shown: { summary, graph },
  kind,
}: {
  shown: Result;
  kind: keyof typeof CONTRASTS;
}) {
  const query = useQuery(() => engine.contrasts(), []);
  const rows = query.value?.[kind];
  return (
    <Panel
      title={CONTRASTS[kind]}
      back="All communities"
      onBack={() => {
        contrast.value = null;
      }}
    >
      <Refusal query={query} />
      {rows?.length === 0 && <p class="muted">No item stands out.</p>}
      {!!rows?.length && (
        <>
          {summary.communities > MOST_GROUPS && (
            <p class="muted">The bars are the {MOST_GROUPS} largest communities’.</p>
          )}
          <AnswerKeys summary={summary} />
          <ol class="list" aria-label={CONTRASTS[kind]}>
            {rows.map(({ node, label, counts }) => (
              <Answers
                key={node}
                summary={summary}
                label={label}
                against={kind === 'consensus' && leansAgainst(summary, counts[0])}
                groups={counts.slice(0, MOST_GROUPS).map((own, at) => ({
                  name: `${at + 1}`,
                  colour: communityColour(at + 1),
                  counts: own,
                  size: graph.communities[at].size,
                }))}
              />
            ))}
          </ol>
        </>
      )}
    </Panel>
  );
}
