import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { whole } from '../ui/format.ts';

/** A heading that takes the focus when the control that led here has gone, so the keyboard keeps its place. */
export function PanelTitle({ children, follows }: { children: ComponentChildren; follows?: boolean }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (follows && document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
    heading.current?.closest('.details')?.scrollTo(0, 0);
  }, []);
  return (
    <h2 ref={heading} tabIndex={-1}>
      {children}
    </h2>
  );
}

/** The details of one thing, with a way back. */
export function Panel(props: {
  title: ComponentChildren;
  back: string;
  onBack(): void;
  children: ComponentChildren;
}) {
  return (
    <>
      <button type="button" class="plain back" onClick={props.onBack}>
        <span aria-hidden="true">← </span>
        {props.back}
      </button>
      <PanelTitle follows>{props.title}</PanelTitle>
      {props.children}
    </>
  );
}

/** The `first` few of `things`, and more on request. `row` gives an entry's contents, or `item` all of it. */
export function LongList<T>(props: {
  label: string;
  things: T[];
  first?: number;
  row?(thing: T, at: number): ComponentChildren;
  item?(thing: T): ComponentChildren;
}) {
  const [listed, setListed] = useState(props.first ?? 20);
  const hidden = props.things.length - listed;
  if (props.things.length === 0) return null;
  return (
    <>
      <ol class="list" aria-label={props.label}>
        {props.things
          .slice(0, listed)
          .map((thing, at) => props.item?.(thing) ?? <li key={at}>{props.row?.(thing, at)}</li>)}
      </ol>
      {hidden > 0 && (
        <button type="button" class="plain" onClick={() => setListed(4 * listed)}>
          Show more ({whole(hidden)} left)
        </button>
      )}
    </>
  );
}
