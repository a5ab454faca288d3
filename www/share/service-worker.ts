// Lets the page open offline. It asks the site for the page first, so that a new version shows on the next visit.

/** Filled in by the build: a hash of this version, and its files, whose names change with their contents. */
declare const BUILD: { version: string; assets: string[] };

// The little of a service worker's types that this uses. TypeScript can't load them beside the page's.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
};

const home = worker.registration.scope;
const assets = BUILD.assets.map((path) => home + path);
/** The readers of workbooks, SPSS and Stata are large, so they are kept only once they have been used. */
const onDemand = (url: string) => url.includes('/biscm_readers');
// One host may have several copies of the site, and they share its cache storage.
const family = `biscm ${home} `;
const cacheName = family + BUILD.version;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([
    new Request(`${home}index.html`, { cache: 'no-cache' }),
    ...assets.filter((url) => !onDemand(url)).map((url) => new Request(url, { cache: 'force-cache' })),
  ]);
  await worker.skipWaiting();
}

async function dropOlderVersions(): Promise<void> {
  for (const key of await caches.keys()) {
    if (key.startsWith(family) && key !== cacheName) await caches.delete(key);
  }
  // So that what the open page fetches on demand is kept too.
  await worker.clients.claim();
}

const kept = (url: string) => caches.match(url, { cacheName, ignoreVary: true });

/** How long a silent site is waited for, in milliseconds. */
const PATIENCE = 3000;

/** The site's page or, if the site is out of reach, failing or silent, the offline copy. */
async function page(request: Request): Promise<Response> {
  const asked = fetch(request, { cache: 'no-cache' });
  const silence = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE, null));
  const answer = await Promise.race([asked.catch(() => null), silence]);
  const copy = (!answer || answer.status >= 500) && (await kept(`${home}index.html`));
  // Some hosts redirect index.html to its folder, and a navigation refuses a redirected response.
  return copy ? new Response(copy.body, copy) : asked;
}

async function asset(request: Request, url: string): Promise<Response> {
  const copy = await kept(url);
  if (copy) return copy;
  const response = await fetch(request);
  if (response.ok && onDemand(url)) await (await caches.open(cacheName)).put(url, response.clone());
  return response;
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOlderVersions()));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, '');
  if (url === home || url === `${home}index.html`) event.respondWith(page(request));
  else if (assets.includes(url)) event.respondWith(asset(request, url));
});
