import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { figure } from '../ui/format.ts';

/** One of `stops`, evenly spaced, reported on release. `above` draws over the track, and `note` says what a stop would give. */
export function Slider(props: {
  label: string;
  value: number;
  stops: number[];
  ends: [string, string];
  onChange(value: number): void;
  note?(value: number): string;
  above?(stops: number[], at: number): ComponentChildren;
}) {
  const id = useId();
  const [dragged, setDragged] = useState<number | null>(null);
  const stops = [...new Set([...props.stops, props.value])].sort((a, b) => a - b);
  const at = dragged ?? stops.indexOf(props.value);
  return (
    <div class="slider">
      <div class="row spread">
        <label for={id}>{props.label}</label>
        <span>{figure(stops[at])}</span>
      </div>
      {props.above?.(stops, at)}
      <input
        id={id}
        type="range"
        min={0}
        max={stops.length - 1}
        value={at}
        aria-valuetext={String(stops[at])}
        onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
        onChange={(event) => {
          setDragged(null);
          props.onChange(stops[event.currentTarget.valueAsNumber]);
        }}
      />
      <div class="row spread" aria-hidden="true">
        <small>{props.ends[0]}</small>
        <small>{props.note?.(stops[at])}</small>
        <small>{props.ends[1]}</small>
      </div>
    </div>
  );
}
