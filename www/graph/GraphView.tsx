import { palette } from '../figure/palette.ts';
import { Advice } from '../shell/Summary.tsx';
import { engine, type Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { runErrand } from '../state/run.ts';
import {
  colourBy,
  isolated,
  selectedLink,
  selectedNode,
  selectNode,
  showDisagreements,
} from '../state/view.ts';
import { Checkbox, Refusal, Select, Swatch } from '../ui/controls.tsx';
import { Search } from '../ui/Search.tsx';
import { Communities, CommunityPanel } from './Communities.tsx';
import { LinkPanel } from './LinkPanel.tsx';
import { NodePanel } from './NodePanel.tsx';
import { Picture } from './Picture.tsx';
import { pickedValue } from './view.ts';

function Details({ shown }: { shown: Result }) {
  if (selectedLink.value !== null) return <LinkPanel shown={shown} link={selectedLink.value} />;
  if (selectedNode.value !== null)
    return <NodePanel key={selectedNode.value} shown={shown} node={selectedNode.value} />;
  if (isolated.value !== null)
    return <CommunityPanel key={isolated.value} shown={shown} community={isolated.value} />;
  return <Communities shown={shown} />;
}

function Drawing({ shown }: { shown: Result }) {
  const { graph, summary } = shown;
  const attribute = graph.attributes.find(({ name }) => name === colourBy.value);
  const value = attribute?.values.includes(pickedValue.value) ? pickedValue.value : '';
  const canOppose = summary.signed && shown.has_ratings;
  const opposing = canOppose && showDisagreements.value;
  const disagreements = useQuery(
    () => (opposing ? runErrand('test', engine.disagreements) : null),
    [opposing],
  );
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
            onChange={(one) => {
              pickedValue.value = one;
            }}
          />
        )}
        {canOppose && (
          <Checkbox
            checked={opposing}
            onChange={(checked) => {
              showDisagreements.value = checked;
            }}
          >
            Show disagreements <Swatch colour={palette.value.against} />
          </Checkbox>
        )}
      </div>
      <Refusal query={disagreements} />
      <Picture
        shown={shown}
        look={{ isolated: isolated.value, attribute, value, disagreements: disagreements.value }}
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
