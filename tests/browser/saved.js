// Looking inside a saved page.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { scratch } from '../node/scratch.js';

/** The address of a saved page, once it is on disk. */
export const onDisk = (t, bytes) =>
  pathToFileURL(join(scratch(t, { 'saved.html': bytes }), 'saved.html')).href;

/** The packed parts of a saved page, by name. */
export function unpack(html) {
  const parts = String(html).matchAll(/<script type="text\/plain" id="saved-(\w+)">([^<]*)</g);
  return Object.fromEntries(
    [...parts].map(([, name, text]) => [name, gunzipSync(Buffer.from(text, 'base64'))]),
  );
}

/** Everything in a saved page but the program, as text. */
export function contentsOf(html) {
  const { snapshot, notes } = unpack(html);
  return [html, snapshot, notes].map((part) => part.toString('latin1')).join('\n');
}
