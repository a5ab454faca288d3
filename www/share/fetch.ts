// Downloading the files that an example or a link names.

/** The name under which a browser would save the file. */
function nameOf(url: URL): string {
  const name = url.pathname.split('/').at(-1) || url.host;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Downloads a file. A failure is an Error that says why in plain words. */
export async function fetchFile(address: string): Promise<File> {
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
  const response = await fetch(url, { cache: 'no-cache', referrerPolicy: 'no-referrer' }).catch(unreachable);
  if (!response.ok) throw new Error(`Could not download ${name}: ${url.host} answered ${response.status}.`);
  return new File([await response.blob().catch(unreachable)], name);
}

/** Downloads one of the site's own files and keeps a copy, which stands in when the site is out of reach. */
export async function fetchAndKeep(address: string): Promise<File> {
  const url = new URL(address, location.href);
  // Plain http has no cache storage, and private windows or a full disk may refuse it.
  const kept = await globalThis.caches?.open('biscm files').catch(() => undefined);
  try {
    const file = await fetchFile(address);
    kept?.put(url, new Response(file)).catch(() => {});
    return file;
  } catch (error) {
    const copy = await kept?.match(url);
    if (!copy) throw error;
    return new File([await copy.blob()], nameOf(url));
  }
}
