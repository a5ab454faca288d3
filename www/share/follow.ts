// What the page opens with: a shared link, or the host's own data set.
import { signal } from '@preact/signals';
import { engine } from '../state/engine.ts';
import { fail, job, resultJob, run, status, type Task } from '../state/run.ts';
import { restoreView } from '../state/view.ts';
import { fetchExample, findExample, readCatalogue } from './examples.ts';
import { fetchFile } from './fetch.ts';
import { type Link, otherSites, readLink } from './link.ts';

/** A link to files on another site, until the user allows or declines the download. */
export const awaitingConsent = signal<Link | null>(null);

/** The jobs that came from a link. Any other makes the address bar out of date. */
const linked = new WeakSet<Task>();

async function fetchTask({ origin, settings: json }: Link): Promise<Task> {
  const settings = json === null ? null : await engine.parseSettings(json);
  if ('example' in origin) {
    const example = await fetchExample(await findExample(origin.example));
    return { ...example, settings: settings ?? example.settings, origin };
  }
  const [file, labels] = await Promise.all([
    fetchFile(origin.url),
    origin.labels ? fetchFile(origin.labels) : null,
  ]);
  return { file, labels, settings: settings ?? {}, origin };
}

export async function follow(link: Link): Promise<void> {
  awaitingConsent.value = null;
  const fetching = fetchTask(link).then((task) => {
    linked.add(task);
    return task;
  });
  await run(fetching);
  if (resultJob.value?.origin === link.origin) restoreView(link.view);
}

export function forgetLink(): void {
  awaitingConsent.value = null;
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
}

function linkInAddress(): Link | null {
  try {
    return readLink(location.hash);
  } catch (error) {
    fail(error);
    return null;
  }
}

/** Narrows the content security policy to this site and `sites`. A page can never widen it again. */
function connectOnlyTo(sites: string[]): void {
  const policy = document.createElement('meta');
  policy.httpEquiv = 'Content-Security-Policy';
  policy.content = `connect-src 'self' ${sites.join(' ')}`;
  document.head.append(policy);
}

async function openHostsChoice(): Promise<void> {
  const { opening } = await readCatalogue();
  if (opening && status.value === 'idle')
    await follow({ origin: { example: opening }, settings: null, view: {} });
}

/** Sets the page's policy from its address, then calls `start`, then opens what the address asks for. */
export function startFromAddress(start: () => void): void {
  const link = linkInAddress();
  const sites = link ? otherSites(link) : [];
  // Workers take the policy that holds when they are made.
  connectOnlyTo(sites);
  start();

  if (sites.length > 0) awaitingConsent.value = link;
  else if (link) follow(link);
  else openHostsChoice().catch((error) => status.value === 'idle' && fail(error));

  addEventListener('hashchange', () => {
    const next = linkInAddress();
    if (next && otherSites(next).length > 0) location.reload();
    else if (next) follow(next);
  });
  job.subscribe((task) => {
    if (task && !linked.has(task)) forgetLink();
  });
}
