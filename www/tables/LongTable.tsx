// A sortable table of any length. Only the rows in view exist, and they stay put while the scroll bar moves.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useSize } from '../ui/size.ts';

/** Of each row and the header, as in the style sheet. */
const ROW_HEIGHT = 33;
/** Browsers cap an element's height, some at 17 million pixels. */
const TALLEST = 8_000_000;

export interface Column<Key> {
  name: string;
  by: Key;
  /** Whether it holds numbers. */
  numeric?: boolean;
  /** Whether its first sort puts the largest first. */
  falling?: boolean;
  /** Whether a narrow screen leaves it out. */
  minor?: boolean;
  cell(row: number): ComponentChildren;
}

export interface Sort {
  /** The column's name. */
  name: string;
  descending: boolean;
}

const classOf = (numeric?: boolean, minor?: boolean) => `${numeric ? 'numeric' : ''} ${minor ? 'minor' : ''}`;

export function LongTable<Key>(props: {
  label: string;
  columns: Column<Key>[];
  rows: Uint32Array;
  sort: Sort;
  onSort(sort: Sort): void;
}) {
  const { columns, rows, sort } = props;
  const [scroller, { height }] = useSize<HTMLElement>();
  const [scrolled, setScrolled] = useState(0);
  useLayoutEffect(() => scroller.current?.scrollTo({ top: 0 }), [rows]);

  const fitting = Math.max(1, Math.floor(height / ROW_HEIGHT) - 1);
  const beyond = Math.max(0, rows.length - fitting);
  const travel = Math.min(beyond * ROW_HEIGHT, TALLEST);
  const first = beyond && Math.min(beyond, Math.round((Math.max(0, scrolled) / travel) * beyond));
  return (
    <section
      class="long-table"
      aria-label={props.label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it.
      tabIndex={0}
      ref={scroller}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
    >
      <div style={{ height: `${height + travel}px` }}>
        <table aria-rowcount={rows.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {columns.map(({ name, numeric, minor, falling }) => (
                <th
                  key={name}
                  scope="col"
                  class={classOf(numeric, minor)}
                  aria-sort={name !== sort.name ? undefined : sort.descending ? 'descending' : 'ascending'}
                >
                  <button
                    type="button"
                    class="plain"
                    onClick={() =>
                      props.onSort({
                        name,
                        descending: name === sort.name ? !sort.descending : !!falling,
                      })
                    }
                  >
                    {name}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {Array.from(rows.subarray(first, first + fitting), (row, at) => (
              <tr key={at} aria-rowindex={first + at + 2}>
                {columns.map(({ name, numeric, minor, cell }) => (
                  <td key={name} class={classOf(numeric, minor)}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
