// Downloading the files that an example or a link names.
import { fnv1a } from '../state/stamps.ts';

/** The name under which a browser would save the file. */
function nameOf(url: URL): string {
  const name = url.pathname.split('/').at(-1) || url.host;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The site's own answer that it has no such file, or will not give it. */
class Refused extends Error {}

/**
 * Downloads a file. A failure is an Error that says why in plain words. With `patience`, it gives up once
 * the site has sent nothing for that many milliseconds.
 */
export async function fetchFile(address: string, patience?: number): Promise<File> {
  const url = new URL(address, location.href);
  const name = nameOf(url);
  // Browsers don't tell a page which of these it was.
  const unreachable = () => {
    const elsewhere =
      ', or that site may not let other pages read its files, or may pass the request on to another site. ' +
      'You can download the file yourself and open it here';
    const more = url.origin === location.origin ? '' : elsewhere;
    throw new Error(`Could not download ${name} from ${url.host}. You may be offline${more}.`);
  };
  const stalled = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = () => {
    clearTimeout(timer);
    if (patience) timer = setTimeout(() => stalled.abort(), patience);
  };
  heard();
  const options = { cache: 'no-cache', referrerPolicy: 'no-referrer', signal: stalled.signal } as const;
  const response = await fetch(url, options).catch(unreachable);
  if (!response.ok) {
    const passing = response.status >= 500 || response.status === 408 || response.status === 429;
    throw new (passing ? Error : Refused)(
      `Could not download ${name}: ${url.host} answered ${response.status}.`,
    );
  }
  const parts: BlobPart[] = [];
  const write = (part: Uint8Array<ArrayBuffer>) => {
    parts.push(part);
    heard();
  };
  await response.body?.pipeTo(new WritableStream({ write })).catch(unreachable);
  clearTimeout(timer);
  return new File(parts, name);
}

/** How long a silent site is waited for when there is a copy to use, in milliseconds. */
const PATIENCE = 3000;

/** The files that came from the offline copy. */
export const offlineCopies = new WeakSet<File>();

/** Downloads one of the site's own files and keeps a copy, which stands in when the site is out of reach. */
export async function fetchAndKeep(address: string): Promise<File> {
  const url = new URL(address, location.href);
  // Plain http has no cache storage, and private windows or a full disk may refuse it.
  const kept = await globalThis.caches?.open('biscm files').catch(() => undefined);
  const copy = await kept?.match(url);
  try {
    const file = await fetchFile(address, copy && PATIENCE);
    kept?.put(url, new Response(file)).catch(() => {});
    return file;
  } catch (error) {
    // What the host has withdrawn must not live on here.
    if (error instanceof Refused) await kept?.delete(url);
    if (error instanceof Refused || !copy) throw error;
    const file = new File([await copy.blob()], nameOf(url));
    offlineCopies.add(file);
    return file;
  }
}

/** The bytes that are hashed at a time. */
const PIECE = 1 << 23;

/** A checksum of a file's bytes, by which a link knows the data that it was made from. */
export async function checksumOf(file: File): Promise<string> {
  let hash = fnv1a(new Uint8Array());
  // Each piece is a task of its own, so that a large file does not block the page.
  for (let at = 0; at < file.size; at += PIECE)
    hash = fnv1a(new Uint8Array(await file.slice(at, at + PIECE).arrayBuffer()), hash);
  return hash.toString(36);
}
