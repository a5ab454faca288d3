import { useId, useState } from 'preact/hooks';
import { engine, type Layer, type Named } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { noun } from './format.ts';

const SUGGESTIONS = 8;

type Found = Named & { layer: Layer };

/** The best matches in each layer, sharing the places between the layers that have any. */
async function search(layers: Layer[], words: string): Promise<Found[]> {
  const lists = await Promise.all(layers.map((layer) => engine.search(layer, words, SUGGESTIONS)));
  const places = SUGGESTIONS / lists.filter((list) => list.length > 0).length;
  return lists.flatMap((list, at) => list.slice(0, places).map((named) => ({ ...named, layer: layers[at] })));
}

/** Finds a node of one of `layers` by its name or id. */
export function Search({ layers, onPick }: { layers: Layer[]; onPick(found: Found): void }) {
  const id = useId();
  const [typed, setTyped] = useState('');
  const [active, setActive] = useState(0);
  const [focused, setFocused] = useState(false);
  const words = typed.trim();
  const query = useQuery(() => (words ? search(layers, words) : null), [layers.join(), words]);
  const found = (focused && words && query.latest) || [];

  function pick(choice: Found | undefined) {
    if (!choice) return;
    setTyped('');
    onPick(choice);
  }

  async function key(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length > 0) {
      event.preventDefault();
      setActive((active + step + found.length) % found.length);
    } else if (event.key === 'Enter' && words) pick((query.value ?? (await search(layers, words)))[active]);
    else if (event.key === 'Escape') setTyped('');
  }

  const sought = layers.map(noun).join(' or ');
  const label = `Find ${layers[0] === 'items' ? 'an' : 'a'} ${sought} by name`;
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
            key={choice.layer + choice.node}
            id={`${id}-${at}`}
            role="option"
            tabIndex={-1}
            aria-selected={at === active}
            onMouseDown={(event) => {
              event.preventDefault();
              pick(choice);
            }}
          >
            {choice.label}{' '}
            <small>
              {layers.length > 1 && `${noun(choice.layer)} `}
              {choice.label !== choice.id && choice.id}
            </small>
          </div>
        ))}
      </div>
      {focused && query.value?.length === 0 && (
        <p class="suggestions muted" role="status">
          No {sought} has that name.
        </p>
      )}
    </div>
  );
}
