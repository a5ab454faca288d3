// The first rows of the file, with what each column is used for.
import { useState } from 'preact/hooks';
import type { Preview, Role } from '../state/engine.ts';
import { whole } from '../ui/format.ts';
import { assign, correct, holding, ranges } from './correct.ts';

/** Columns on show at a time. */
const PAGE = 30;
const SWAPPED: Partial<Record<Role, Role>> = { user: 'item', item: 'user' };

/** A role, or with a plus a share in it. */
type Choice = Role | '+user' | '+item';

function choices({ layout, transposed }: Preview, roles: Role[], own: Role): [Choice, string][] {
  const keys = layout === 'long' ? (['user', 'item'] as const) : ([transposed ? 'item' : 'user'] as const);
  const needed = layout === 'long' && own in SWAPPED && holding(roles, own).length === 1;
  const shared = keys.filter((key) => key !== own && roles.includes(key) && !needed);
  const all: [Choice, string][] = [
    ...keys.map((key): [Choice, string] => [key, key === 'user' ? 'User' : 'Item']),
    ['rating', { long: 'Rating', wide: 'Ratings', lists: 'List' }[layout]],
    ['time', 'Time'],
    ['ignored', 'Not used'],
    ...shared.map((key): [Choice, string] => [`+${key}`, `Part of the ${key}`]),
  ];
  return needed ? all.slice(0, 3) : all;
}

/** The roles after a choice. A column that loses its role takes the one that was given up. */
function chosen({ layout }: Preview, roles: Role[], at: number, choice: Choice): Role[] {
  const role = choice.replace('+', '') as Role;
  const shared = choice !== role || role === 'ignored' || (layout !== 'long' && role === 'rating');
  const given = layout === 'long' && roles[at] !== 'time' ? roles[at] : 'ignored';
  const displaced = (place: number) => (place === roles.indexOf(role) ? given : 'ignored');
  return roles.map((old, place) => (place === at ? role : old === role && !shared ? displaced(place) : old));
}

export function Columns({ preview }: { preview: Preview }) {
  const [start, setStart] = useState(0);
  const { columns, rows, layout } = preview;
  // Until the next preview comes, each change builds on the one before.
  const [pending, setPending] = useState<{ over: Preview; roles: Role[] } | null>(null);
  const roles = pending?.over === preview ? pending.roles : columns.map((column) => column.role);
  function use(roles: Role[]): void {
    setPending({ over: preview, roles });
    assign(preview, roles);
  }
  const from = start < columns.length ? start : 0;
  const shown = columns
    .slice(from, from + PAGE)
    .map(({ name }, at) => [from + at, { name, role: roles[from + at] }] as const);
  const swap = () => use(roles.map((role) => SWAPPED[role] ?? role));
  return (
    <section class="stack">
      <div class="row spread ends">
        <h3>Columns</h3>
        <div class="row ends">
          {layout !== 'long' && (
            <label class="field">
              {layout === 'wide' ? 'Rating columns' : 'Columns of lists'}
              <input
                type="text"
                key={roles.join()}
                defaultValue={ranges(holding(roles, 'rating'))}
                placeholder="such as 2-17"
                onChange={(event) => correct({ layout, columns: event.currentTarget.value || null })}
              />
            </label>
          )}
          {roles.some((role) => role in SWAPPED) && (
            <button type="button" onClick={swap}>
              Swap users and items
            </button>
          )}
        </div>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: Safari lets the keyboard scroll only what can take focus. */}
      <section class="scrolls framed" aria-label="The first rows" tabIndex={0}>
        <table class="first-rows">
          <thead>
            <tr>
              {shown.map(([at, { name, role }]) => (
                <th key={at} scope="col" class={role}>
                  <div title={name}>{name}</div>
                  <select
                    aria-label={`Use of ${name}`}
                    value={role}
                    onChange={({ currentTarget: { value } }) =>
                      use(chosen(preview, roles, at, value as Choice))
                    }
                  >
                    {choices(preview, roles, role).map(([value, text]) => (
                      <option key={value} value={value}>
                        {text}
                      </option>
                    ))}
                  </select>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, line) => (
              <tr key={line}>
                {shown.map(([at, { role }]) => (
                  <td key={at} class={role}>
                    <div>{row[at]}</div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {columns.length > PAGE && (
        <div class="row">
          <button type="button" disabled={from === 0} onClick={() => setStart(from - PAGE)}>
            Earlier columns
          </button>
          <button
            type="button"
            disabled={from + PAGE >= columns.length}
            onClick={() => setStart(from + PAGE)}
          >
            Later columns
          </button>
          <span class="muted">
            {whole(from + 1)} to {whole(from + shown.length)} of {whole(columns.length)}
          </span>
        </div>
      )}
    </section>
  );
}
