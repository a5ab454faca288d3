// The format of a shared link. It is all in the fragment, which browsers send to no server.
import type { View } from '../state/kept.ts';
import type { Origin } from '../state/run.ts';

export const VERSION = 2;

export interface Link {
  version: number;
  origin: Origin;
  /** A checksum of the ratings file that it was made from. */
  data: string | null;
  /** JSON, which the engine checks. Null leaves the defaults, or the example's own. */
  settings: string | null;
  view: View;
}

export function writeLink({ origin, data, settings, view }: Omit<Link, 'version'>): string {
  const fields = new URLSearchParams({
    ...origin,
    ...(data && { data }),
    ...(settings && { settings }),
    view: JSON.stringify(view),
    // Last, so that a link cut short is always noticed.
    v: String(VERSION),
  });
  return new URL(`#${fields}`, location.href).href;
}

/** `address` in full, if it is one on the web. */
export function webAddress(address: string): string | null {
  try {
    const url = new URL(address, location.href);
    return /^https?:$/.test(url.protocol) ? url.href : null;
  } catch {
    return null;
  }
}

function damaged(cause: string): never {
  throw new Error(`This link is damaged: ${cause}. Ask for it again, and copy all of it.`);
}

function readOrigin(fields: URLSearchParams): Origin {
  const [example, url, labels] = ['example', 'url', 'labels'].map((name) => fields.get(name));
  const checked = (address: string) =>
    webAddress(address) ?? damaged('it names something that is not on the web');
  if (example) return { example };
  if (!url) damaged('it names no data');
  return { url: checked(url), ...(labels && { labels: checked(labels) }) };
}

function readView(json: string): Link['view'] {
  try {
    return { ...JSON.parse(json) };
  } catch {
    damaged('its view cannot be read');
  }
}

/** The link in `fragment`, or null if it is empty or a plain anchor. Throws on a damaged or newer one. */
export function readLink(fragment: string): Link | null {
  if (!fragment.includes('=')) return null;
  const fields = new URLSearchParams(fragment.slice(1));
  const version = Number(fields.get('v'));
  if (version > VERSION)
    throw new Error('This link was made by a newer version of biscm than this site has.');
  if (version !== 1 && version !== VERSION) damaged('its end is missing');
  return {
    version,
    origin: readOrigin(fields),
    data: fields.get('data'),
    settings: fields.get('settings'),
    view: readView(fields.get('view') ?? '{}'),
  };
}

/** The sites, other than this one, that hold the files. */
export function otherSites(origin: Origin): string[] {
  const addresses = 'url' in origin ? [origin.url, origin.labels ?? origin.url] : [];
  const sites = new Set(addresses.map((address) => new URL(address).origin));
  sites.delete(location.origin);
  return [...sites];
}
