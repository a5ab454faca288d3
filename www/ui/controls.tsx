// Small controls that several views use.
import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Query } from '../state/query.ts';
import { ActionButton } from './files.tsx';

interface Choosing<T> {
  label: string;
  value: T;
  /** Each value with its name and, in a list of cards, its explanation. */
  options: (readonly [NoInfer<T>, string, string?])[];
  onChange(value: NoInfer<T>): void;
}

/** A control's `onChange` that sets a piece of the view. */
export const setter =
  <T,>(piece: { value: T }) =>
  (value: T) => {
    piece.value = value;
  };

export const optionsOf = <T extends string>(names: Record<T, string>) =>
  Object.entries(names) as [T, string][];

/** One of a few options, side by side or as cards. */
export function Radios<T extends string>(props: Choosing<T> & { cards?: boolean; quiet?: boolean }) {
  const name = useId();
  return (
    <fieldset>
      <legend class={props.quiet ? 'unseen' : undefined}>{props.label}</legend>
      <div class={props.cards ? 'cards' : 'segments'}>
        {props.options.map(([value, text, detail]) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            <span>
              {text} {detail && <small>{detail}</small>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** Any of a few options, side by side. */
export function Toggles(props: {
  label: string;
  options: string[];
  chosen: string[];
  onChange(chosen: string[]): void;
}) {
  const { options, chosen } = props;
  const toggled = (one: string) => options.filter((option) => chosen.includes(option) !== (option === one));
  return (
    <fieldset>
      <legend>{props.label}</legend>
      <div class="segments">
        {options.map((option) => (
          <label key={option}>
            <input
              type="checkbox"
              checked={chosen.includes(option)}
              onChange={() => props.onChange(toggled(option))}
            />
            {option}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<T extends string>(props: Choosing<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as T)}
      >
        {props.options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A number, reported when the user leaves the field or presses Enter. Blank is null. */
export function NumberField(props: {
  label: string;
  value: number | null;
  min: number;
  max?: number;
  step?: number;
  placeholder?: string;
  onChange(value: number | null): void;
}) {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <label class="field">
      {props.label}
      <input
        type="number"
        value={draft ?? props.value ?? ''}
        min={props.min}
        max={props.max}
        step={props.step ?? 'any'}
        placeholder={props.placeholder}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={({ currentTarget: input }) => {
          if (!input.reportValidity()) return;
          setDraft(null);
          props.onChange(input.value === '' ? null : input.valueAsNumber);
        }}
      />
    </label>
  );
}

export function Checkbox(props: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

/** Plain http has no Clipboard API, so there the text is selected and copied by the older command. */
async function copy(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const focused = document.activeElement as HTMLElement | null;
  const area = Object.assign(document.createElement('textarea'), { value: text, className: 'unseen' });
  // Behind a modal dialog, nothing can be selected.
  (document.querySelector('dialog[open]') ?? document.body).append(area);
  area.select();
  const copied = document.execCommand('copy');
  area.remove();
  focused?.focus();
  if (!copied) throw new Error('This browser did not copy it. Select the text, and copy it yourself.');
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState<string | null>(null);
  return (
    <ActionButton action={() => copy(text).then(() => setCopied(text))}>
      {copied === text ? 'Copied' : label}
    </ActionButton>
  );
}

/** Why a query has no answer, if it failed. */
export function Refusal({ query }: { query: Query<unknown> }) {
  if (!query.problem) return null;
  return (
    <p class="notice" role="status">
      {query.problem.message}
      {query.problem.kind === 'failure' && (
        <button type="button" onClick={query.retry}>
          Try again
        </button>
      )}
    </p>
  );
}

/** Named values in a row. */
export function Facts({ facts }: { facts: [string, string][] }) {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A table that scrolls sideways on a narrow screen, by keyboard too. */
export function Table(props: { label: string; columns: string[]; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari lets the keyboard scroll only what can take focus.
    <section class="scrolls" aria-label={props.label} tabIndex={0}>
      <table class="numbers">
        <thead>
          <tr>
            {props.columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{props.children}</tbody>
      </table>
    </section>
  );
}

/** A heading for the rows that follow it in a `Table`. */
export const RowGroup = ({ columns, children }: { columns: number; children: ComponentChildren }) => (
  <tr class="row-group">
    <td colSpan={columns}>{children}</td>
  </tr>
);

export const Swatch = ({ colour, hollow }: { colour: string; hollow?: boolean }) => (
  <span class="swatch" style={hollow ? { border: `2.5px solid ${colour}` } : { background: colour }} />
);
