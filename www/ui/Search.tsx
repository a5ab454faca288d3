import { useId, useState } from 'preact/hooks';
import { engine, type Layer, type Named } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { noun } from './format.ts';

const SUGGESTIONS = 8;

/** Finds a node of `layer` by its name or id. */
export function Search({ layer, onPick }: { layer: Layer; onPick(found: Named): void }) {
  const id = useId();
  const [typed, setTyped] = useState('');
  const [active, setActive] = useState(0);
  const [focused, setFocused] = useState(false);
  const words = typed.trim();
  const search = () => engine.search(layer, words, SUGGESTIONS);
  const query = useQuery(() => (words ? search() : null), [layer, words]);
  const found = (focused && words && query.latest) || [];

  function pick(choice: Named | undefined) {
    if (!choice) return;
    setTyped('');
    onPick(choice);
  }

  async function key(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length > 0) {
      event.preventDefault();
      setActive((active + step + found.length) % found.length);
    } else if (event.key === 'Enter' && words) pick((query.value ?? (await search()))[active]);
    else if (event.key === 'Escape') setTyped('');
  }

  const label = `Find ${layer === 'items' ? 'an' : 'a'} ${noun(layer)} by name`;
  return (
    <div class="search">
      <input
        type="text"
        role="combobox"
        aria-label={label}
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={found[active] && `${id}-${active}`}
        autocomplete="off"
        placeholder={label}
        value={typed}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setActive(0);
        }}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onKeyDown={key}
      />
      <div id={id} class="suggestions" role="listbox" aria-label="Matches" hidden={found.length === 0}>
        {found.map((choice, at) => (
          // The field keeps the focus, so a press must pick before the list closes.
          <div
            key={choice.node}
            id={`${id}-${at}`}
            role="option"
            tabIndex={-1}
            aria-selected={at === active}
            onMouseDown={(event) => {
              event.preventDefault();
              pick(choice);
            }}
          >
            {choice.label} {choice.label !== choice.id && <small>{choice.id}</small>}
          </div>
        ))}
      </div>
      {focused && query.value?.length === 0 && (
        <p class="suggestions muted" role="status">
          No {noun(layer)} has that name.
        </p>
      )}
    </div>
  );
}
