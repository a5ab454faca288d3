// How groups answered one item, as a bar for each group.
import { answerColours } from '../figure/palette.ts';
import type { Summary } from '../state/engine.ts';
import { Swatch } from '../ui/controls.tsx';
import { share, whole } from '../ui/format.ts';

export interface Group {
  name: string;
  colour?: string;
  /** Its ratings, by level. */
  counts: number[];
  /** Its members, whether or not they gave a rating. */
  size: number;
}

const sum = (counts: number[]) => counts.reduce((a, b) => a + b, 0);

/** The levels that are quoted beside the bars, and the word for them. With no signs, the commonest in `counts`. */
function quoted(summary: Summary, counts: number[], against?: boolean): [string[], string] {
  const { levels, positive, negative, question } = summary;
  if (question === 'audience' && positive.length > 0) return [positive, 'like it'];
  if (against && negative.length > 0) return [negative, 'against'];
  if (positive.length > 0) return [positive, 'for'];
  const commonest = levels[counts.indexOf(Math.max(...counts))];
  return [[commonest], commonest];
}

/** An item's name, which says that it is one if it is only a number. */
export const itemName = (label: string) => (/^\d+$/.test(label) ? `Item ${label}` : label);

/** A few answers make a poor percentage. */
const part = (count: number, of: number) => (of < 20 ? `${count} of ${of}` : share(count / of));

/** For shared audience a bar stands for all of a group's members, and otherwise for those who answered. */
export function Answers(props: {
  summary: Summary;
  label: string;
  groups: Group[];
  against?: boolean;
  level?: string | null;
}) {
  const { summary, label, groups, against, level } = props;
  const colours = answerColours(summary);
  const [side, word] = level ? [[level], level] : quoted(summary, groups[0].counts, against);
  return (
    <li class="answers">
      <p>{itemName(label)}</p>
      <dl class="bars">
        {groups.map(({ name, colour, counts, size }) => {
          const all = summary.question === 'audience' ? size : sum(counts);
          const onSide = sum(counts.filter((_, level) => side.includes(summary.levels[level])));
          const words = counts.map((count, level) => `${summary.levels[level]}: ${whole(count)}`).join(', ');
          return (
            <div key={name}>
              <dt>
                {colour && <Swatch colour={colour} />} {name}
              </dt>
              <dd class="stacked" title={words}>
                <span class="unseen">{words}</span>
                {counts.map((count, level) => (
                  <span
                    key={level}
                    style={{ width: `${(100 * count) / (all || 1)}%`, background: colours[level] }}
                  />
                ))}
              </dd>
              <dd>{all > 0 ? `${part(onSide, all)} ${word}` : 'no answer'}</dd>
            </div>
          );
        })}
      </dl>
    </li>
  );
}

export function AnswerKeys({ summary }: { summary: Summary }) {
  const colours = answerColours(summary);
  if (colours.length < 2) return null;
  return (
    <ul class="keys" aria-label="Colours of the answers">
      {summary.levels.map((level, at) => (
        <li key={level}>
          <Swatch colour={colours[at]} /> {level}
        </li>
      ))}
    </ul>
  );
}
