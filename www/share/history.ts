// Keeps the work in the browser's history: a step for each file, which a reload, Back and Forward return to.
// For data on the web, the address bar always holds the link to what is on show.
import { batch, effect, signal, untracked } from '@preact/signals';
import { engine, settingsJson } from '../state/engine.ts';
import {
  fail,
  type Origin,
  otherFile,
  publishedOf,
  reset,
  run,
  status,
  suspend,
  type Task,
} from '../state/run.ts';
import { viewToShare } from '../state/view.ts';
import { expectView, type Work, work } from '../state/work.ts';
import {
  entryId,
  type Files,
  filesKept,
  type Needed,
  type Stored,
  setEntry,
  store,
  stored,
} from './entries.ts';
import { readCatalogue } from './examples.ts';
import { download, exampleLink, hasOwnLabels, workOf } from './follow.ts';
import { type Link, otherSites, readLink, writeLink } from './link.ts';

interface Step {
  id: string;
  /** The ratings that it is for: undefined on the first screen, and null until they have arrived. */
  file: File | null | undefined;
  work: Work | null;
  address: string;
  /** False until it has had a result. Until then, the next file takes its place. */
  settled: boolean;
}

/** What the page needs from the user before it can open the present step. */
export const awaited = signal<
  { sites: string[]; agree(): void } | { missing: Needed; give(files: Files, without?: Needed): void } | null
>(null);

/** The steps that this document has shown, with their files at hand. */
const steps = new Map<string, Step & { written: string }>();
let step: Step;
/** The other sites that the page's policy lets it reach. */
let allowed: string[];

const home = () => location.href.split('#')[0];

function ownFiles(task: Task): Files {
  if (!publishedOf(task)) return { file: task.file, labels: task.labels ?? undefined };
  return hasOwnLabels(task) ? { labels: task.labels ?? undefined } : {};
}

function toStored({ task, view }: Work): Stored {
  const [{ file, labels }, from] = [ownFiles(task), publishedOf(task)];
  return {
    own: { file: file?.name, labels: labels?.name },
    published: from && { origin: from.origin, data: from.checksum, labels: !!task.labels },
    settings: settingsJson(task.settings),
    view,
    settled: step.settled,
  };
}

async function fromStored({ own, published: from, settings, view }: Stored, files: Files): Promise<Work> {
  const published = from && (await download(from.origin, from.data));
  const file = published?.file ?? (files.file as File);
  const labels = own.labels ? files.labels : from?.labels ? published?.labels : null;
  return { task: { file, labels, settings: await engine.parseSettings(settings), published }, view };
}

function addressOf({ task, view }: Work): string {
  const from = publishedOf(task);
  if (!from) return home();
  const settings = settingsJson(task.settings);
  return writeLink({
    origin: from.origin,
    data: from.checksum,
    settings,
    view: otherFile.value ? view : viewToShare(),
  });
}

/** Safari allows 100 changes of history in 30 seconds: a burst of a few, and then one in this many ms. */
const [BURST, PACE] = [10, 350];
let [due, timer]: [number, ReturnType<typeof setTimeout> | undefined] = [0, undefined];

function remember(): void {
  store(step.id, step.work && toStored(step.work));
  steps.set(step.id, { ...step, written: location.href });
}

function writeEntry(): void {
  clearTimeout(timer);
  timer = undefined;
  setEntry(step.id, step.address, step.work ? ownFiles(step.work.task) : {});
  remember();
}

function record(now: Work | null): void {
  if (now?.task.file !== step.file && step.settled) {
    if (timer) writeEntry();
    history.pushState(null, '', home());
    step = { id: entryId(), file: null, work: null, address: home(), settled: false };
  }
  const [before, address] = [step.work?.task, now ? addressOf(now) : home()];
  const settled = step.settled || !now || (status.value === 'done' && !otherFile.value);
  step = { id: step.id, file: now?.task.file, work: now, address, settled };
  if (!now || now.task.file !== before?.file || now.task.labels !== before.labels) writeEntry();
  else remember();
  if (timer || address === location.href) return;
  due = Math.max(due, performance.now() - BURST * PACE) + PACE;
  timer = setTimeout(writeEntry, due - performance.now());
}

/** Opens the work of the present step, once it has been fetched. */
function open(coming: Promise<Work>): void {
  const arriving = step;
  batch(() => {
    awaited.value = null;
    suspend();
    run(() =>
      coming.then((arrived) => {
        if (step === arriving) step.file = arrived.task.file;
        expectView(arrived);
        return arrived.task;
      }),
    );
  });
}

const ask = (question: typeof awaited.value) =>
  batch(() => {
    reset();
    awaited.value = question;
  });

/** Opens stored work, or asks for those of its files that are not among `files`. */
function reopen(held: Stored, files: Files): void {
  const missing = {
    file: files.file ? undefined : held.own.file,
    labels: files.labels ? undefined : held.own.labels,
  };
  const give = (more: Files, without?: Needed) =>
    reopen({ ...held, own: { ...held.own, ...without } }, { ...files, ...more });
  if (missing.file || missing.labels) ask({ missing, give });
  else open(fromStored(held, files));
}

/** Takes those of `files` that the page is asking for, by their names. Returns whether there were any. */
export function giveAwaited(files: File[]): boolean {
  if (!awaited.value || !('missing' in awaited.value)) return false;
  const found = Object.entries(awaited.value.missing).flatMap(([role, name]) =>
    files.filter((file) => file.name === name).map((file) => [role, file]),
  );
  if (found.length > 0) awaited.value.give(Object.fromEntries(found));
  return found.length > 0;
}

function follow(link: Link): void {
  const sites = otherSites(link.origin);
  const agree = () => open(workOf(link));
  if (sites.length > 0) ask({ sites, agree });
  else agree();
}

/** Opens an example as a new step. */
export function openExample(id: string): void {
  run(() => workOf(exampleLink(id)).then(({ task }) => task));
}

const reachable = (origin?: Origin) => !origin || otherSites(origin).every((site) => allowed.includes(site));

/** Shows what the present entry of the history holds. */
function arrive(): void {
  clearTimeout(timer);
  timer = undefined;
  awaited.value = null;
  const id = entryId();
  setEntry(id, location.href);
  const [known, held] = [steps.get(id), stored<Stored | null>(id)];
  if (known?.written === location.href && known.work) {
    step = known;
    expectView(known.work);
    run(known.work.task);
    return;
  }
  const arriving = { id, file: null, work: null, address: location.href, settled: held?.settled ?? false };
  step = arriving;
  try {
    const link = readLink(location.hash);
    // A page can never widen its policy, so another site takes a new page.
    if (!reachable(link?.origin)) {
      suspend();
      location.reload();
    } else if (held) {
      suspend();
      filesKept(id).then((files) => step === arriving && status.value === 'running' && reopen(held, files));
    } else if (link) follow(link);
    else reset();
  } catch (error) {
    suspend();
    fail(error);
  }
}

/** Narrows the content security policy to this site and those that the address names. */
export function narrowPolicy(): void {
  try {
    const link = readLink(location.hash);
    allowed = link ? otherSites(link.origin) : [];
  } catch {
    allowed = [];
  }
  const policy = document.createElement('meta');
  policy.httpEquiv = 'Content-Security-Policy';
  policy.content = `connect-src 'self' ${allowed.join(' ')}`;
  document.head.append(policy);
}

/** Opens what the history or the address holds, or else the host's own choice, and keeps the work from then on. */
export function keepHistory(): void {
  batch(arrive);
  addEventListener('popstate', () => batch(arrive));
  effect(() => {
    const [now, state] = [work.value, status.value];
    if (now) awaited.value = null;
    // With no work, a step that is still being opened keeps what it has.
    if (now || (state === 'idle' && !awaited.value)) untracked(() => record(now));
  });

  const unused = () => status.value === 'idle' && !awaited.value && steps.size === 1;
  if (!unused()) return;
  readCatalogue().then(
    ({ opening }) => opening && unused() && open(workOf(exampleLink(opening))),
    (error) => unused() && fail(error),
  );
}
