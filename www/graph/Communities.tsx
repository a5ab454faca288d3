// The list of communities, and the details of one.
import { useMemo, useState } from 'preact/hooks';
import { communityColour } from '../figure/palette.ts';
import { engine, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { run, shownJob } from '../state/run.ts';
import { communityName, givenNames, isolate, rename, selectNode } from '../state/view.ts';
import { Facts, Refusal, Swatch, Table } from '../ui/controls.tsx';
import { FileButton } from '../ui/files.tsx';
import { capital, figure, noun, plural, whole } from '../ui/format.ts';
import { LongList, Panel, PanelTitle } from './Panel.tsx';

const STABILITY = 'Stability is how much of a community comes back with other random seeds, from 0 to 100%.';

const share = (value: number) => `${Math.round(100 * value)}%`;

const useEnrichment = ({ graph }: Result) =>
  useQuery(() => (graph.attributes.length > 0 ? engine.enrichment() : null), []);

export function Communities({ shown }: { shown: Result }) {
  const { graph, summary } = shown;
  const [testing, setTesting] = useState(false);
  const stability = useQuery(() => (testing ? engine.stability() : null), [testing]);
  const enrichment = useEnrichment(shown).value;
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
          <div class="row spread">
            <PanelTitle>Communities</PanelTitle>
            <button
              type="button"
              class="plain"
              aria-pressed={testing}
              aria-busy={testing && !stability.value && !stability.problem}
              onClick={() => setTesting(!testing)}
            >
              How stable?
            </button>
          </div>
          <p class="muted">
            {testing ? STABILITY : 'Groups with many links inside. Choose one to look closer.'}
          </p>
          <Refusal query={stability} />
          <LongList
            label="Communities"
            things={graph.communities}
            row={({ size, leaders }, at) => (
              <button type="button" class="community" onClick={() => isolate(at + 1)}>
                <Swatch colour={communityColour(at + 1)} />
                <strong>
                  {givenNames.value[at] && `${at + 1} · `}
                  {communityName(at + 1)}
                </strong>
                <small>
                  {plural(size, noun(summary.settings.layer))}
                  {stability.value && `, ${share(stability.value[at])} stable`}
                </small>
                <span class="leaders">
                  {leaders
                    .slice(0, 3)
                    .map((node) => graph.labels[node])
                    .join(' · ')}
                </span>
                {!!enrichment?.[at]?.length && (
                  <span class="tags">
                    {enrichment[at].slice(0, 3).map(({ attribute, value }) => (
                      <span key={attribute + value} title={attribute}>
                        {Number.isNaN(Number(value)) ? value : `${attribute} ${value}`}
                      </span>
                    ))}
                  </span>
                )}
              </button>
            )}
          />
        </>
      )}
    </>
  );
}

export function CommunityPanel({ shown, community }: { shown: Result; community: number }) {
  const { graph, summary } = shown;
  const stability = useQuery(() => engine.stability(), []);
  const traits = useEnrichment(shown).value?.[community - 1];
  const [draft, setDraft] = useState(givenNames.value[community - 1]);
  const members = useMemo(
    () =>
      [...graph.community.keys()]
        .filter((node) => graph.community[node] === community)
        .sort((a, b) => graph.degree[b] - graph.degree[a]),
    [graph],
  );
  return (
    <Panel
      title={
        <>
          <Swatch colour={communityColour(community)} /> {communityName(community)}
        </>
      }
      back="All communities"
      onBack={() => isolate(null)}
    >
      <label class="field">
        Name this community
        <input
          type="text"
          value={draft}
          placeholder={`Community ${community}`}
          onInput={({ currentTarget: { value } }) => {
            setDraft(value);
            rename(community, value);
          }}
        />
      </label>
      <Facts
        facts={[
          [capital(summary.settings.layer), whole(members.length)],
          ['Stability', stability.value ? share(stability.value[community - 1]) : '…'],
        ]}
      />
      <p class="muted">{STABILITY}</p>
      {traits && <h3>More common here than chance gives</h3>}
      {traits?.length === 0 && <p class="muted">No attribute stands out.</p>}
      {!!traits?.length && (
        <Table label="Attributes that stand out" columns={['Attribute', 'Here', 'Chance', 'q']}>
          {traits.slice(0, 12).map(({ attribute, value, count, expected, q_value }) => (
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
      )}
      <h3>Members, best connected first</h3>
      <LongList
        label="Members"
        things={members}
        row={(node) => (
          <>
            <button type="button" class="plain" onClick={() => selectNode(node)}>
              {graph.labels[node]}
            </button>
            <small>{plural(graph.degree[node], 'link')}</small>
          </>
        )}
      />
    </Panel>
  );
}
