// A picture that can be moved and zoomed by mouse, touch or keyboard.
import type { ComponentChildren, Ref } from 'preact';
import { useRef } from 'preact/hooks';

/** A place in the viewport, in CSS pixels from its top left. */
export interface Point {
  x: number;
  y: number;
}

export interface Gestures {
  pan(by: Point): void;
  /** With no point, about the middle. */
  zoom(factor: number, about?: Point): void;
  reset(): void;
  hover(at: Point | null): void;
  tap(at: Point): void;
  /** Follows each key that moved the picture. */
  afterKey?(): void;
}

const KEY_STEP = 48;
const ZOOM_STEP = 1.6;
/** A press that strays further than this is a drag. */
const SLIP = 5;

function pointOf(event: MouseEvent): Point {
  const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export function Viewport(props: {
  label: string;
  surface: Ref<HTMLDivElement>;
  on: Gestures;
  pointing?: boolean;
  children: ComponentChildren;
}) {
  const { on } = props;
  const pressed = useRef(new Map<number, Point>()).current;
  /** Where the press began, while it may still be a tap. */
  const tapping = useRef<Point | null>(null);

  function press(event: PointerEvent) {
    if (event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    tapping.current = pressed.size === 1 ? pointOf(event) : null;
  }

  function move(event: PointerEvent) {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) return on.hover(to);
    if (tapping.current && distance(tapping.current, to) < SLIP) return;
    tapping.current = null;
    on.hover(null);
    const pivot = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (pivot) on.zoom(Math.max(1, distance(pivot, to)) / Math.max(1, distance(pivot, from)), pivot);
    else on.pan({ x: to.x - from.x, y: to.y - from.y });
    pressed.set(event.pointerId, to);
  }

  function release(event: PointerEvent) {
    if (pressed.delete(event.pointerId) && tapping.current && event.type === 'pointerup')
      on.tap(tapping.current);
    tapping.current = null;
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    // A pinch on a trackpad arrives as small steps with Control held.
    const pixels = event.deltaY * (event.deltaMode ? 25 : 1) * (event.ctrlKey ? 5 : 1);
    on.zoom(2 ** (-Math.max(-300, Math.min(300, pixels)) / 300), pointOf(event));
  }

  const keys: Record<string, () => void> = {
    ArrowLeft: () => on.pan({ x: KEY_STEP, y: 0 }),
    ArrowRight: () => on.pan({ x: -KEY_STEP, y: 0 }),
    ArrowUp: () => on.pan({ x: 0, y: KEY_STEP }),
    ArrowDown: () => on.pan({ x: 0, y: -KEY_STEP }),
    '+': () => on.zoom(ZOOM_STEP),
    '=': () => on.zoom(ZOOM_STEP),
    '-': () => on.zoom(1 / ZOOM_STEP),
    '0': on.reset,
  };

  function key(event: KeyboardEvent) {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
    on.afterKey?.();
  }

  const buttons = [
    ['Zoom in', keys['+'], 'M3 8h10M8 3v10'],
    ['Zoom out', keys['-'], 'M3 8h10'],
    ['Show everything', keys['0'], 'M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10'],
  ] as const;

  return (
    <div class="viewport">
      <div
        ref={props.surface}
        class={props.pointing ? 'surface pointing' : 'surface'}
        role="application"
        aria-label={`${props.label} Arrow keys move it, plus and minus zoom, and 0 shows everything.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it has its own keys.
        tabIndex={0}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onPointerLeave={(event) => event.pointerType === 'mouse' && on.hover(null)}
        onBlur={() => on.hover(null)}
        onWheel={wheel}
        onKeyDown={key}
      >
        {props.children}
      </div>
      <div class="zoom">
        {buttons.map(([name, action, icon]) => (
          <button key={name} type="button" class="icon" aria-label={name} title={name} onClick={action}>
            <svg viewBox="0 0 16 16" aria-hidden="true">
              <path d={icon} />
            </svg>
          </button>
        ))}
      </div>
    </div>
  );
}

/** A note beside `at`, on the side with more room, and never outside the viewport. */
export function Tooltip({
  at,
  within,
  children,
}: {
  at: Point;
  within: { width: number; height: number };
  children: ComponentChildren;
}) {
  // In a translation, 100% is the note's own size.
  const side = (place: number, room: number) =>
    `clamp(0px, ${place < room / 2 ? `${place + 14}px` : `${place - 14}px - 100%`}, ${room}px - 100%)`;
  return (
    <div
      class="tooltip"
      role="status"
      style={{ translate: `${side(at.x, within.width)} ${side(at.y, within.height)}` }}
    >
      {children}
    </div>
  );
}
