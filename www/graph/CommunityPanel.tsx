// One community: what defines it, who belongs to it, and how far to trust it.
import { useMemo, useState } from 'preact/hooks';
import { communityColour } from '../figure/palette.ts';
import { type Enriched, engine, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { givenNames, isolate, rename } from '../state/view.ts';
import { Facts, Refusal, Swatch, Table } from '../ui/controls.tsx';
import { capital, figure, noun, plural, share, signed, whole } from '../ui/format.ts';
import { AnswerKeys, Answers } from './Answers.tsx';
import { NodeButton } from './NodeButton.tsx';
import { communityLabel } from './names.ts';
import { LongList, Panel } from './Panel.tsx';
import { StabilityNote, stabilityOf } from './Stability.tsx';

/** The rows of a list that show before "Show more". */
const FIRST = 5;

export const useEnrichment = ({ graph }: Result) =>
  useQuery(() => (graph.attributes.length > 0 ? engine.enrichment() : null), []).value;

function Attributes({ label, traits }: { label: string; traits: Enriched[] }) {
  return (
    <Table label={label} columns={['Attribute', 'Here', 'Chance', 'q']}>
      {traits.slice(0, 8).map(({ attribute, value, count, expected, q_value }) => (
        <tr key={attribute + value}>
          <th scope="row">
            {value} <small>{attribute}</small>
          </th>
          <td>{whole(count)}</td>
          <td>{figure(expected)}</td>
          <td>{figure(q_value)}</td>
        </tr>
      ))}
    </Table>
  );
}

/** A community of people by the items that it favours and rejects, and one of items by its audience. */
function Profile({ shown: { summary, graph }, community }: { shown: Result; community: number }) {
  const query = useQuery(() => engine.profile(community), [community]);
  const profile = query.value;
  if (!profile) return <Refusal query={query} />;
  if (summary.settings.layer === 'items') {
    return (
      <>
        <h3>Its audience</h3>
        <p>
          {plural(profile.audience, 'user')} ({share(profile.audience / summary.users)}) lean to it more than
          to any other community.
        </p>
        {profile.attributes.length > 0 && (
          <Attributes label="What stands out in its audience" traits={profile.attributes} />
        )}
      </>
    );
  }
  const { size } = graph.communities[community - 1];
  const lists = { 'Most favours': profile.favoured, 'Most rejects': profile.rejected };
  return (
    <>
      {Object.entries(lists).map(
        ([heading, traits], at) =>
          traits.length > 0 && (
            <>
              <h3>{heading}, beside everyone else</h3>
              {at === 0 && <AnswerKeys summary={summary} />}
              <LongList
                label={heading}
                first={FIRST - 1}
                things={traits}
                item={({ label, level, own, rest }) => (
                  <Answers
                    summary={summary}
                    label={label}
                    level={level}
                    against={at === 1}
                    groups={[
                      { name: 'Here', counts: own, size },
                      { name: 'Others', counts: rest, size: summary.users - size },
                    ]}
                  />
                )}
              />
            </>
          ),
      )}
    </>
  );
}

function Members({ shown: { summary, graph }, community }: { shown: Result; community: number }) {
  const { fit, evidence, nearest } = graph;
  const [members, inferred] = useMemo(() => {
    const near = [...nearest.keys()].filter((node) => nearest[node] === community);
    return [
      near.filter((node) => graph.community[node] > 0).sort((a, b) => (fit[b] || 0) - (fit[a] || 0)),
      near.filter((node) => graph.community[node] === 0).sort((a, b) => evidence[b] - evidence[a]),
    ];
  }, [graph]);
  const list = (label: string, nodes: number[], note: (node: number) => string, first = FIRST) => (
    <LongList
      label={label}
      first={first}
      things={nodes}
      row={(node) => (
        <>
          <NodeButton graph={graph} node={node} />
          <small>{note(node)}</small>
        </>
      )}
    />
  );
  const fitOf = (node: number) =>
    Number.isNaN(fit[node]) ? '' : `fit ${signed(fit[node], 2).replace('+', '')}`;
  const few = members.length <= 3 * FIRST;
  return (
    <>
      <h3>{few ? 'Members, best fit first' : 'Its core'}</h3>
      {list(few ? 'Members' : 'Core', members, fitOf, few ? members.length : FIRST)}
      {!few && (
        <>
          <h3>Its edge: mavericks and bridges</h3>
          {list('Edge', members.toReversed(), fitOf)}
        </>
      )}
      <p class="muted">
        Fit is how closely a member’s ratings follow the rest of its community, from −1 to 1.
      </p>
      {inferred.length > 0 && (
        <details>
          <summary>{plural(inferred.length, `inferred ${noun(summary.settings.layer)}`)}</summary>
          <p class="muted">
            They have no link, but lie nearest to this community. A higher z is stronger evidence.
          </p>
          {list('Inferred members', inferred, (node) => `z ${evidence[node].toFixed(1)}`, 4 * FIRST)}
        </details>
      )}
    </>
  );
}

export function CommunityPanel({ shown, community }: { shown: Result; community: number }) {
  const { graph, summary } = shown;
  const { size, title } = graph.communities[community - 1];
  const traits = useEnrichment(shown)?.[community - 1];
  const [draft, setDraft] = useState<string | null>(null);
  const ofPeople = summary.settings.layer === 'users';
  const profile = <Profile shown={shown} community={community} />;
  return (
    <Panel
      title={
        <>
          <Swatch colour={communityColour(community)} /> {communityLabel(community)}
        </>
      }
      back="All communities"
      onBack={() => isolate(null)}
    >
      <label class="field">
        Name this community
        <input
          type="text"
          value={draft ?? givenNames.value[community - 1]}
          placeholder={title}
          onBlur={() => setDraft(null)}
          onInput={({ currentTarget: { value } }) => {
            setDraft(value);
            rename(community, value);
          }}
        />
      </label>
      <Facts
        facts={[
          [capital(summary.settings.layer), whole(size)],
          ...stabilityOf(shown, 'communities', community - 1),
        ]}
      />
      <StabilityNote shown={shown} />
      {ofPeople && profile}
      <Members shown={shown} community={community} />
      {!!traits?.length && (
        <>
          <h3>More common here than chance gives</h3>
          <Attributes label="Attributes that stand out" traits={traits} />
        </>
      )}
      {!ofPeople && profile}
    </Panel>
  );
}
