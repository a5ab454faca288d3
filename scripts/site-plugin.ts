// What the built site has beyond the bundle: a content security policy, the browser check, the service worker
// and the crates' licences.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type Plugin, transformWithOxc } from 'vite';

const source = (name: string) => readFileSync(new URL(`../www/share/${name}`, import.meta.url), 'utf8');
const hash = (text: string) => createHash('sha256').update(text).digest('base64');

/** The crates' notices on the site, and in pkg/. A saved page has no readers, so theirs are not kept offline. */
const NOTICES = {
  'licences-wasm.txt': 'biscm-licences.txt',
  'licences-readers.txt': 'biscm-readers-licences.txt',
};

export function site(): Plugin {
  // Browsers hash a script after they have normalised its line ends.
  const check = source('browser-check.js').replaceAll('\r\n', '\n');
  const policy = [
    "default-src 'none'",
    `script-src 'self' 'wasm-unsafe-eval' 'sha256-${hash(check)}'`,
    "worker-src 'self' blob:",
    "style-src 'self' 'unsafe-inline'",
    'img-src blob: data:',
    // For links to a file on the web. As it starts, the page narrows this to itself and that file's site.
    'connect-src https: http:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');

  return {
    name: 'biscm-site',
    apply: 'build',
    enforce: 'post',
    transformIndexHtml: () => [
      { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: policy } },
      { tag: 'script', attrs: { id: 'browser-check' }, children: check, injectTo: 'body' },
    ],
    async generateBundle(_, bundle) {
      const assets = Object.keys(bundle).filter((name) => name.startsWith('assets/'));
      const page = bundle['index.html'];
      const version = hash(`${assets} ${page.type === 'asset' && page.source}`);
      const { code } = await transformWithOxc(source('service-worker.ts'), 'service-worker.ts');
      const build = `const BUILD = ${JSON.stringify({ version, assets: [...assets, 'licences.md', 'licences-wasm.txt'] })};\n`;
      this.emitFile({ type: 'asset', fileName: 'service-worker.js', source: build + code });
      for (const [fileName, name] of Object.entries(NOTICES)) {
        const source = readFileSync(new URL(`../pkg/${name}`, import.meta.url));
        this.emitFile({ type: 'asset', fileName, source });
      }
    },
  };
}
