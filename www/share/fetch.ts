/** Downloads a file, without cookies for another site. A failure is an Error that says why in plain words. */
export async function fetchFile(address: string): Promise<File> {
  const url = new URL(address, location.href);
  const name = url.pathname.split('/').at(-1) || url.host;
  const unreachable = () => {
    const refused =
      url.origin === location.origin ? '' : ', or that site may not let other pages read its files';
    throw new Error(`Could not download ${name} from ${url.host}. You may be offline${refused}.`);
  };
  const response = await fetch(url, { referrerPolicy: 'no-referrer' }).catch(unreachable);
  if (!response.ok) throw new Error(`Could not download ${name}: ${url.host} answered ${response.status}.`);
  return new File([await response.blob().catch(unreachable)], name);
}
