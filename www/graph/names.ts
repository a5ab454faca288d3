// What communities are called.
import { givenNames } from '../state/view.ts';

/** The user's name for a community, or ''. */
export const communityTitle = (community: number) => givenNames.value[community - 1] ?? '';

/** A community's number and title, as lists and legends give them. */
export function communityLabel(community: number): string {
  const title = communityTitle(community);
  return title ? `${community} · ${title}` : `Community ${community}`;
}
