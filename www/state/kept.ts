// The view of every tab, as one plain value. History, links and saved pages are all written from it.
import { computed, signal } from '@preact/signals';
import type { Check } from './checks.ts';
import type { Result } from './engine.ts';
import { result } from './run.ts';

/** JSON: each piece under its key, and under `within` the stamps of the pieces that have one. */
export interface View extends Record<string, unknown> {
  within?: Record<string, unknown>;
}

/** It may hold anything that a link's author wrote: each piece is checked as it is read. */
export const view = signal<View>({});

export type Identified = 'user' | 'node';

interface Options {
  /**
   * For a value that means something only in some results, such as a node's number. It holds while this
   * gives the same stamp as when it was set, and reads as the default otherwise. See `stamps.ts`.
   */
  within?(shown: Result): string;
  /**
   * For a value that may identify someone, which a saved page then leaves out: `'user'` if it is about a
   * user, and `'node'` if it is about a node of the layer on show, as text typed into a filter may be.
   */
  identifies?: Identified;
}

const declared = new Map<string, Options & { current(): unknown; stamp(): string | undefined }>();

/**
 * Declares a piece of the view, to be read and set like a signal. Its value must be JSON. `key` is part of
 * the format of links, so it never changes its meaning.
 */
export function kept<T>(key: string, initial: NoInfer<T>, check: Check<T>, options: Options = {}) {
  const stamp = computed(() => (result.value ? options.within?.(result.value) : undefined));
  const current = computed(() => {
    const [stored, setWithin] = [view.value[key], view.value.within?.[key]];
    return check(stored) && (setWithin === undefined || setWithin === stamp.value) ? stored : undefined;
  });
  declared.set(key, { ...options, current: () => current.value, stamp: () => stamp.value });
  return {
    get value(): T {
      return current.value === undefined ? initial : current.value;
    },
    set value(next: T) {
      const before = view.peek();
      const stored = next === initial ? undefined : next;
      if (stored === before[key] && stored === current.peek()) return;
      const within = { ...before.within, [key]: stored === undefined ? undefined : stamp.peek() };
      view.value = { ...before, [key]: stored, within };
    },
  };
}

/** Ties each piece that came with no stamp, as those of a hand-written link do, to the result on show. */
export function stampPieces(): void {
  const bare = [...declared].filter(
    ([key, piece]) => piece.within && key in view.value && !view.value.within?.[key],
  );
  const stamps = Object.fromEntries(bare.map(([key, piece]) => [key, piece.stamp()]));
  if (bare.length > 0) view.value = { ...view.value, within: { ...view.value.within, ...stamps } };
}

/** The pieces that hold now and are not at their defaults, less those that identify what `omit` lists. */
export function sharedView(omit: (Identified | undefined)[] = []): View {
  const pieces = [...declared]
    .filter(([, piece]) => piece.current() !== undefined && !omit.includes(piece.identifies))
    .map(([key]) => key);
  const pick = (from: Record<string, unknown> = {}) =>
    Object.fromEntries(pieces.filter((key) => from?.[key] !== undefined).map((key) => [key, from[key]]));
  const within = pick(view.value.within);
  return { ...pick(view.value), ...(Object.keys(within).length > 0 && { within }) };
}
