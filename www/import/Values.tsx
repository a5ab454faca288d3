// The distinct values of the rating cells, and what each counts as.
import type { Preview, PreviewValue } from '../state/engine.ts';
import { NumberField, Select, Table } from '../ui/controls.tsx';
import { whole } from '../ui/format.ts';
import { asked, correct, relevel, spells } from './correct.ts';

/** With more distinct values than this, only the commonest few are listed. */
const MANY = 80;
const COMMONEST = 8;

/** `choice` is "own", "missing", or "=" and the value to merge into. */
function countAs({ text }: PreviewValue, choice: string): void {
  const { missing = [], merge = [], order = [] } = asked();
  const other = (given: string) => !spells(given, text);
  const into: [string, string][] = choice.startsWith('=') ? [[text, choice.slice(1)]] : [];
  correct({
    missing: [...missing.filter(other), ...(choice === 'missing' ? [text] : [])],
    merge: [...merge.filter(([from]) => other(from)), ...into],
    order: order.length > 0 && order.every(other) ? [...order, text] : order,
  });
}

function Meaning({ value, targets }: { value: PreviewValue; targets: string[] }) {
  const { text, missing, merged } = value;
  if (missing && !asked().missing?.some((given) => spells(given, text))) return <>No rating</>;
  return (
    <select
      aria-label={`${text} counts as`}
      value={missing ? 'missing' : merged === null ? 'own' : `=${merged}`}
      onChange={(event) => countAs(value, event.currentTarget.value)}
    >
      <option value="own">Itself</option>
      <option value="missing">No rating</option>
      {[...new Set([...targets, merged ?? text])]
        .filter((target) => target !== text)
        .map((target) => (
          <option key={target} value={`=${target}`}>
            Same as {target}
          </option>
        ))}
    </select>
  );
}

export function Values({ preview: { values, distinct, numeric } }: { preview: Preview }) {
  const { bins = null, counts = null } = asked();
  const counted = counts === 'presence' || counts === 'rca';
  const many = distinct > MANY;
  const shown = many ? [...values].sort((a, b) => b.count - a.count).slice(0, COMMONEST) : values;
  const targets = shown.filter((value) => !value.missing && value.merged === null).map((value) => value.text);
  return (
    <section class="stack">
      <h3>Values in the file</h3>
      {many && (
        <p class="muted">
          The {COMMONEST} commonest of {whole(distinct)}.
        </p>
      )}
      <Table label="Values" columns={['Value', 'Count', 'Counts as']}>
        {shown.map((value) => (
          <tr key={value.text} class={value.missing ? 'muted' : undefined}>
            <th scope="row">{value.text || '(blank)'}</th>
            <td>{whole(value.count)}</td>
            <td>
              <Meaning value={value} targets={targets} />
            </td>
          </tr>
        ))}
      </Table>
      {numeric && (
        <Select
          label="The numbers are"
          value={counted ? counts : 'no'}
          options={[
            ['no', 'Ratings'],
            ['presence', 'Counts: link any above zero'],
            ['rca', 'Counts: link by comparative advantage'],
          ]}
          onChange={(counts) => relevel({ counts, bins: null, order: null, categories: null })}
        />
      )}
      {numeric && !counted && (bins !== null || distinct > 7) && (
        <NumberField
          label="Cut into this many bins of about equal size"
          value={bins}
          min={2}
          max={63}
          step={1}
          placeholder="No bins"
          onChange={(bins) => relevel({ bins, order: null, categories: null })}
        />
      )}
    </section>
  );
}
