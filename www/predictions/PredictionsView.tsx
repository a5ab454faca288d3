import { levelColours } from '../figure/palette.ts';
import { isIndex, oneOf, orNull } from '../state/checks.ts';
import { engine, type Layer, type Prediction, type Result } from '../state/engine.ts';
import { kept } from '../state/kept.ts';
import { useQuery } from '../state/query.ts';
import { sameNodes } from '../state/stamps.ts';
import { selectedNode } from '../state/view.ts';
import { Radios, Refusal, RowGroup, Swatch, setter, Table } from '../ui/controls.tsx';
import { SaveButton } from '../ui/files.tsx';
import { percent } from '../ui/format.ts';
import { Search } from '../ui/Search.tsx';

const TOP = 10;

const question = kept('predict', null, orNull(oneOf('users', 'items', 'surprises')));
const picked = {
  users: kept('predict_user', null, orNull(isIndex), { within: sameNodes, identifies: 'user' }),
  items: kept('predict_item', null, orNull(isIndex), { within: sameNodes }),
};

const isDoubtful = ({ liked_if_rated }: Prediction) => liked_if_rated !== null && liked_if_rated < 0.5;

/** The chance of each level, if rated, as one bar. It opens to show the numbers. */
function Levels({ summary, chances }: { summary: Result['summary']; chances: number[] }) {
  const colours = levelColours(chances.length, summary.ordered);
  const words = chances.map((chance, level) => `${summary.model_levels[level]}: ${percent(chance)}`);
  return (
    <details class="levels">
      <summary title={words.join(', ')}>
        <span class="unseen">The chance of each rating</span>
        {chances.map((chance, level) => (
          <span key={level} style={{ flexGrow: 1000 * chance, background: colours[level] }} />
        ))}
      </summary>
      <small>{words.join(' · ')}</small>
    </details>
  );
}

function Ranking({ shown: { summary }, layer, rows }: { shown: Result; layer: Layer; rows: Prediction[] }) {
  const graded = summary.model_levels.length > 1;
  const colours = levelColours(summary.model_levels.length, summary.ordered);
  const row = ({ user, item, liked, liked_if_rated, levels, because }: Prediction) => (
    <tr key={`${user.node} ${item.node}`}>
      <th scope="row">
        <strong>{(layer === 'users' ? item : user).label}</strong>
        <small>
          {because.length > 0
            ? `Because they liked ${because.map(({ label }) => label).join(' · ')}`
            : 'From popularity and activity alone'}
        </small>
      </th>
      <td>{liked !== null && percent(liked)}</td>
      {graded && <td>{liked_if_rated !== null && percent(liked_if_rated)}</td>}
      {graded && (
        <td>
          <Levels summary={summary} chances={levels} />
        </td>
      )}
    </tr>
  );
  if (rows.length === 0)
    return <p>{layer === 'users' ? 'This user has rated every item.' : 'Every user has rated this item.'}</p>;
  return (
    <>
      <Table
        label="Predictions"
        columns={[
          layer === 'users' ? 'Item' : 'User',
          'Rates and likes it',
          ...(graded ? ['Likes it, if rated', 'Each rating, if rated'] : []),
        ]}
      >
        {rows.filter((one) => !isDoubtful(one)).map(row)}
        {rows.some(isDoubtful) && <RowGroup columns={4}>Less likely to be liked than not, if rated</RowGroup>}
        {rows.filter(isDoubtful).map(row)}
      </Table>
      {graded && (
        <ul class="keys" aria-label="Colours of the ratings">
          {summary.model_levels.map((level, at) => (
            <li key={level}>
              <Swatch colour={colours[at]} /> {level}
            </li>
          ))}
        </ul>
      )}
      <p class="muted">
        The percentages are the null model’s, which knows only how each user and item tends to rate. The order
        also weighs how much audience an item shares with those that the user liked.
      </p>
    </>
  );
}

/** The likeliest favourites of a user, or the likeliest fans of an item. */
function Likeliest({ shown, layer }: { shown: Result; layer: Layer }) {
  const selected = layer === shown.summary.settings.layer ? selectedNode.value : null;
  const chosen = picked[layer].value ?? selected;
  const query = useQuery(async () => {
    const node = chosen ?? (await engine.example(layer));
    return Promise.all([
      engine.names(layer, [node]),
      layer === 'users' ? engine.recommend(node, TOP) : engine.fans(node, TOP),
    ]);
  }, [chosen]);
  if (query.problem) return <Refusal query={query} />;
  const [named, rows] = query.latest ?? [];
  return (
    <section class="stack" aria-busy={!query.value}>
      <Search layers={[layer]} onPick={({ node }) => setter(picked[layer])(node)} />
      {named && rows ? (
        <>
          <h2>
            {layer === 'users'
              ? `What user ${named[0].label} may like next`
              : `Who may like ${named[0].label}`}
          </h2>
          <Ranking shown={shown} layer={layer} rows={rows} />
          {layer === 'users' && (
            <div class="row">
              <SaveButton make={() => engine.recommendations(TOP)}>
                Save every user’s top {TOP} as CSV
              </SaveButton>
            </div>
          )}
        </>
      ) : (
        <p class="muted" role="status">
          Predicting…
        </p>
      )}
    </section>
  );
}

function Surprises() {
  const query = useQuery(() => engine.surprises(25), []);
  return (
    <section class="stack">
      <h2>The most surprising ratings</h2>
      <p class="muted">
        The ratings that the model least expected, given how the user and the item usually go. Some may be
        slips.
      </p>
      <Refusal query={query} />
      {query.value && (
        <Table
          label="Surprising ratings"
          columns={['Item', 'User', 'Rating', 'Its chance', 'Likeliest rating']}
        >
          {query.value.map(({ user, item, level, chance, likeliest }) => (
            <tr key={`${user.node} ${item.node}`}>
              <th scope="row">{item.label}</th>
              <td>{user.label}</td>
              <td>{level}</td>
              <td>{percent(chance)}</td>
              <td>{likeliest}</td>
            </tr>
          ))}
        </Table>
      )}
    </section>
  );
}

export function PredictionsView({ shown }: { shown: Result }) {
  const { users, items, ratings, model_levels } = shown.summary;
  // A table that is all but full leaves little to predict.
  const full = ratings > 0.95 * users * items && model_levels.length > 1;
  const asked = question.value ?? (full ? 'surprises' : 'users');
  return (
    <div class="page narrow">
      <Radios
        quiet
        label="Predict"
        value={asked}
        options={[
          ['users', 'For a user'],
          ['items', 'For an item'],
          ['surprises', 'Surprises'],
        ]}
        onChange={setter(question)}
      />
      {asked === 'surprises' ? <Surprises /> : <Likeliest key={asked} shown={shown} layer={asked} />}
    </div>
  );
}
