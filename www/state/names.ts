// The names that the user gives to communities. A name belongs to a set of members, and goes where they go.
import { batch, computed } from '@preact/signals';
import { isIndex, isText, listOf, shape } from './checks.ts';
import { kept } from './kept.ts';
import { type Name, nameOf, place } from './overlap.ts';
import { result } from './run.ts';
import { sameCommunities } from './stamps.ts';

const isName = shape({ name: isText, layer: isText, partition: isText, size: isIndex, sample: isText });
/** Oldest first. */
const names = kept('named_members', [], listOf<Name>(isName), { identifies: 'user' });

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && !!value;
/** Names by their communities' numbers, as saved pages and links of format 1 hold them. */
const numbered = kept('names', null, (value) => value === null || isRecord(value));

const placed = computed(() => (result.value ? place(names.value, result.value) : []));

/** The user's name for each community, or ''. Index 0 is community 1. */
export const givenNames = computed(() =>
  placed.value.map(({ names }) => names.flatMap(({ name }) => name || []).join(' + ')),
);

/** The names that fit no community of the result on show. They come back when one does. */
export const setAside = computed(() => {
  const shown = new Set(placed.value.flatMap(({ names }) => names.map(({ name }) => name)));
  return [...new Set(names.value.map(({ name }) => name))].filter((name) => name && !shown.has(name));
});

export function forgetSetAside(): void {
  names.value = names.value.filter(({ name }) => !setAside.value.includes(name));
}

/** How alike two sets must be, by Jaccard's index, to count as one group. */
const SAME_GROUP = 0.75;

/** Names a community. The names of the groups that merged into it, or that it split from, are kept. */
export function rename(community: number, text: string): void {
  const [shown, held] = [result.value, placed.value[community - 1]];
  if (!shown || !held) return;
  const name = text.trim();
  const own = held.names.length === 1 && held.jaccard >= SAME_GROUP ? held.names[0] : null;
  names.value = own
    ? names.value.map((one) => (one === own ? { ...own, name } : one))
    : [...names.value, nameOf(name, shown, community, sameCommunities(shown))];
}

/** The names on show by number, which tells nothing of the members. */
export const namesByNumber = () =>
  Object.fromEntries(givenNames.value.flatMap((name, at) => (name ? [[at + 1, name]] : [])));

/** Gives the names that came by number to the members that those numbers have now. */
export function adoptNumberedNames(): void {
  batch(() => {
    for (const [community, name] of Object.entries(numbered.value ?? {})) {
      if (isText(name)) rename(Number(community), name);
    }
    numbered.value = null;
  });
}
