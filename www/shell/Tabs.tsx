import { TABS, type Tab, tab } from '../state/view.ts';

/** The tabs of the view with the id `view`. Arrow keys move between them. */
export function Tabs({ names, current }: { names: Tab[]; current: Tab }) {
  function key(event: KeyboardEvent) {
    const at = names.indexOf(current);
    const place = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (place === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    tab.value = names.at(place % names.length) as Tab;
    document.getElementById(`tab-${tab.value}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label="Views" onKeyDown={key}>
      {names.map((name) => (
        <button
          key={name}
          id={`tab-${name}`}
          type="button"
          role="tab"
          aria-selected={name === current}
          aria-controls="view"
          tabIndex={name === current ? 0 : -1}
          onClick={() => {
            tab.value = name;
          }}
        >
          {TABS[name]}
        </button>
      ))}
    </div>
  );
}
