// Which rows count: the header, conditions on a column, and repeated pairs.
import type { Preview } from '../state/engine.ts';
import { NumberField, Select } from '../ui/controls.tsx';
import { asked, correct, restart } from './correct.ts';

const RELATIONS = {
  '=': 'is',
  '!=': 'is not',
  '<': 'is below',
  '<=': 'is at most',
  '>': 'is above',
  '>=': 'is at least',
};
const inWords = (condition: string) =>
  condition.replace(/[!<>]?=|[<>]/, (sign) => ` ${RELATIONS[sign as keyof typeof RELATIONS]} `);

export function Rows({ preview }: { preview: Preview }) {
  const { where = [], repeats = null } = asked();
  const dated = preview.columns.some((column) => column.role === 'time');
  function keep(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const condition = ['column', 'relation', 'value'].map((name) => form.get(name)).join('');
    correct({ where: [...new Set([...where, condition])] });
  }
  return (
    <section class="stack">
      <h3>Rows</h3>
      <div class="row ends">
        <NumberField
          label="Line of the header (0 for none)"
          value={preview.header}
          min={0}
          max={1000}
          step={1}
          onChange={(header) => restart({ header, where: null })}
        />
        <Select
          label="If a pair is rated twice, keep"
          value={repeats ?? ''}
          options={[
            ['', `The ${dated ? 'latest' : 'last'}, but ask if many are`],
            ['last', dated ? 'The latest' : 'The last'],
            ['first', dated ? 'The earliest' : 'The first'],
          ]}
          onChange={(choice) => correct({ repeats: choice || null })}
        />
      </div>
      <form class="row ends" onSubmit={keep}>
        <label class="field">
          Keep only rows where
          <select name="column">
            {preview.columns
              .filter((column) => preview.layout === 'long' || column.role !== 'rating')
              .slice(0, 200)
              .map(({ name, reference }) => (
                <option key={reference} value={reference}>
                  {name.slice(0, 40)}
                </option>
              ))}
          </select>
        </label>
        <select name="relation" aria-label="Comparison">
          {Object.entries(RELATIONS).map(([sign, words]) => (
            <option key={sign} value={sign}>
              {words}
            </option>
          ))}
        </select>
        <label class="field">
          the value
          <input type="text" name="value" size={12} />
        </label>
        <button type="submit">Keep these rows</button>
      </form>
      {where.map((condition) => (
        <p class="row" key={condition}>
          {inWords(condition)}
          <button
            type="button"
            class="plain"
            aria-label={`Remove the condition ${condition}`}
            onClick={() => correct({ where: where.filter((other) => other !== condition) })}
          >
            Remove
          </button>
        </p>
      ))}
    </section>
  );
}
