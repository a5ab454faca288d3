// The format of a saved page: this same program, with one result inside, as one HTML file.

/** The program, as the page that is running holds it. */
export interface Program {
  script: string;
  style: string;
  wasm: ArrayBuffer;
  /** The licences of the libraries in it. */
  notices: string;
}

/** What data a result is of. */
export interface Source {
  /** An example's title, or the file's name. */
  title: string;
  /** Whose data it is, for an example. */
  credit?: string;
}

export interface Contents {
  /** What `engine.snapshot` gave. */
  snapshot: Blob;
  view: Record<string, unknown>;
  source: Source;
}

const byId = (id: string) => document.getElementById(id)?.textContent ?? '';

const through = (blob: Blob, stream: GenericTransformStream) =>
  new Response(blob.stream().pipeThrough(stream)).blob();

/** Bytes as gzip in base64. */
async function pack(bytes: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(await through(bytes, new CompressionStream('gzip')));
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve((reader.result as string).split(',')[1]);
    reader.onerror = () => reject(reader.error);
  });
}

async function unpack(id: string): Promise<Blob> {
  try {
    const text = atob(byId(id));
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return await through(new Blob([bytes]), new DecompressionStream('gzip'));
  } catch {
    throw new Error('This saved page is damaged, or was cut short. Ask for another copy.');
  }
}

/** JavaScript that cannot end its script element early, escaped as the HTML standard advises. */
const inline = (script: string) => script.replace(/<(?=!--|\/?script)/gi, '\\x3C');

const asText = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

export async function writePage(program: Program, { snapshot, view, source }: Contents): Promise<Blob> {
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join('');
  const policy = `default-src 'none'; script-src 'nonce-${nonce}' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src blob: data:; base-uri 'none'; form-action 'none'`;
  // But for the title, whatever the user wrote is inside base64, so none of it can be read as markup.
  const parts = {
    wasm: new Blob([program.wasm]),
    snapshot,
    notes: new Blob([JSON.stringify({ view, source })]),
  };
  const packed = await Promise.all(
    Object.entries(parts).map(async ([name, bytes]) => [
      `<script type="text/plain" id="saved-${name}">`,
      await pack(bytes),
      '</script>\n',
    ]),
  );
  const head = `<!doctype html>
<html lang="en" data-saved-format="2">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${asText(source.title)}: a saved result from biscm</title>
${document.querySelector('link[rel=icon]')?.outerHTML}
<style id="saved-style">${program.style}</style>
</head>
<body data-state="running">
<div id="app"></div>
<noscript>This page needs JavaScript. Save it and open it in a browser.</noscript>
<template id="saved-notices">${asText(program.notices)}</template>
<script nonce="${nonce}" id="browser-check">${byId('browser-check')}</script>
<script nonce="${nonce}" id="saved-script" type="module">${inline(program.script)}</script>
`;
  return new Blob([head, ...packed.flat(), '</body>\n</html>\n'], { type: 'text/html' });
}

export const isSavedPage = () => 'savedFormat' in document.documentElement.dataset;

export const savedProgram = async (): Promise<Program> => ({
  script: byId('saved-script'),
  style: byId('saved-style'),
  notices: document.querySelector<HTMLTemplateElement>('#saved-notices')?.content.textContent ?? '',
  wasm: await (await unpack('saved-wasm')).arrayBuffer(),
});

export const savedContents = async (): Promise<Contents> => ({
  ...JSON.parse(await (await unpack('saved-notes')).text()),
  snapshot: await unpack('saved-snapshot'),
});
