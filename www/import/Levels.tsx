// The levels that the values become, with their order and signs.
import type { Preview } from '../state/engine.ts';
import { job, result, resultJob } from '../state/run.ts';
import { Checkbox, Table } from '../ui/controls.tsx';
import { whole } from '../ui/format.ts';
import { apply, asked, correct, relevel } from './correct.ts';
import { Moves } from './Order.tsx';

const SIGNS = [
  [1, 'Positive'],
  [0, 'Neither'],
  [-1, 'Negative'],
] as const;

export function Levels({ preview: { levels } }: { preview: Preview }) {
  const { bins, categories = false } = asked();
  const names = levels.map((level) => level.name);
  // The run's own split is the truth. Until there is one, the user's marks stand over the defaults.
  const split = (resultJob.value === job.value ? result.value?.summary : job.value?.settings) ?? {};
  const signs = levels.map(({ name, sign }) => {
    if (split.positive?.includes(name)) return 1;
    if (split.negative?.includes(name)) return -1;
    return (sign > 0 ? split.positive : split.negative) ? 0 : sign;
  });

  function mark(at: number, sign: number): void {
    const marked = (wanted: number) => names.filter((_, own) => (own === at ? sign : signs[own]) === wanted);
    apply({ positive: marked(1), negative: marked(-1) });
  }
  const movable = !bins && names.length > 1;

  return (
    <section class="stack">
      <h3>{categories ? 'Levels' : 'Levels, lowest first'}</h3>
      <Table label="Levels" columns={['Level', 'Ratings', 'Sign', ...(movable ? ['Order'] : [])]}>
        {levels.map(({ name, count }, at) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{whole(count)}</td>
            <td>
              <select
                aria-label={`Sign of ${name}`}
                value={signs[at]}
                onChange={(event) => mark(at, Number(event.currentTarget.value))}
              >
                {SIGNS.map(([sign, text]) => (
                  <option key={sign} value={sign}>
                    {text}
                  </option>
                ))}
              </select>
            </td>
            {movable && (
              <Moves names={names} at={at} onMove={(order) => correct({ order, categories: null })} />
            )}
          </tr>
        ))}
      </Table>
      {movable && (
        <Checkbox checked={categories} onChange={(on) => relevel({ categories: on || null, order: null })}>
          These are categories, in no order
        </Checkbox>
      )}
    </section>
  );
}
