// What is being analysed, how far it has come, and the last whole result.
import { batch, computed, signal } from '@preact/signals';
import { engine, isAbort, type Job, type Problem, type Result, type RunEvent, toProblem } from './engine.ts';

/** One of the site's examples, or the addresses of files on the web. */
export type Origin = { example: string } | { url: string; labels?: string };

/** Files that were downloaded, and that a link can therefore name. */
export interface Published {
  origin: Origin;
  file: File;
  labels: File | null;
  checksum: string;
  /** Whether the link that led here was made from other data. */
  changed: boolean;
  /** An example's title, and whose data it is. */
  title?: string;
  credit?: string;
}

export interface Task extends Job {
  published?: Published;
}

/** Where a task's ratings came from, unless that is the user's computer. */
export const publishedOf = (task: Task | null | undefined) =>
  task?.published?.file === task?.file ? task?.published : undefined;

export type Progress = Extract<RunEvent, { type: 'progress' }>;

export const status = signal<'idle' | 'running' | 'question' | 'done' | 'error'>('idle');
/** The latest job asked for, even if it is still running or was refused. */
export const job = signal<Task | null>(null);
/** The last whole result. It outlives a later run that fails or is cancelled. */
export const result = signal<Result | null>(null);
/** The job that gave `result`. A saved page has none. */
export const resultJob = signal<Task | null>(null);
/** Why the latest job stopped. */
export const problem = signal<Problem | null>(null);
export const progress = signal<Progress | null>(null);
/** The latest job's number of links, once known. */
export const linkCount = signal<number | null>(null);
/** Whether the latest run was cancelled. */
export const cancelled = signal(false);
/** Whether this is a saved page, where nothing can be analysed again. */
export const saved = signal(false);
/** Whether the latest job is on another file than `result`. */
export const otherFile = computed(() => job.value?.file !== resultJob.value?.file);

/** How far a long question about the result has come. Other questions wait for it. */
export const errand = signal<Progress | null>(null);

/** Asks a long question, with its progress on show. A new run cuts it short. */
export function runErrand<T>(
  stage: Progress['stage'],
  ask: (onEvent: (event: RunEvent) => void) => Promise<T>,
): Promise<T> {
  errand.value = { type: 'progress', stage, done: 0 };
  return ask((event) => {
    if (event.type === 'progress') errand.value = { ...event, stage, done: Math.round(20 * event.done) / 20 };
  }).finally(() => {
    errand.value = null;
  });
}

let latest = 0;

/** Runs `work` in place of any earlier run, whose outcome is then ignored. */
async function attempt(work: (current: () => boolean) => Promise<void>): Promise<void> {
  const run = ++latest;
  const current = () => run === latest;
  if (errand.value && status.value !== 'running') engine.cancel();
  // The engine starts first, so that it computes while the page repaints.
  const working = work(current);
  batch(() => {
    status.value = 'running';
    problem.value = progress.value = linkCount.value = null;
    cancelled.value = false;
  });
  try {
    await working;
  } catch (error) {
    if (current() && isAbort(error)) cancel();
    else if (current()) fail(error);
  }
}

function finish(task: Task | null, outcome: Result): void {
  batch(() => {
    resultJob.value = task;
    result.value = outcome;
    linkCount.value = outcome.summary.edges;
    status.value = 'done';
  });
}

async function analyze(task: Task, current: () => boolean): Promise<void> {
  // Repaints take processor time from the workers, so a short run has none and a long one has few.
  let due = performance.now() + 500;
  const running = engine.analyze(task, (event) => {
    if (!current()) return;
    if (event.type === 'links') linkCount.value = event.count;
    else if (performance.now() > due) {
      due = performance.now() + 200;
      progress.value = event;
    }
  });
  job.value = task;
  const outcome = await running;
  // Taking in a large result is a long task already, so showing it gets one of its own.
  await new Promise((resume) => setTimeout(resume));
  if (current()) finish(task, outcome);
}

/** Analyses a job, or one that must first be fetched or looked at. That starts once earlier work has been cancelled. */
export const run = (task: Task | (() => Promise<Task>)) =>
  attempt(async (current) => {
    const ready = typeof task === 'function' ? await task() : task;
    if (current()) await analyze(ready, current);
  });

/** Shows the result that a saved page holds. */
export function openSaved(snapshot: Uint8Array): Promise<void> {
  saved.value = true;
  return attempt(async () => finish(null, await engine.openSnapshot(snapshot)));
}

/** `target` under a JSON merge patch (RFC 7396): null puts a setting back to its default. */
function merge(target: unknown, patch: unknown): unknown {
  if (typeof patch !== 'object' || patch === null || Array.isArray(patch)) return patch;
  const merged = new Map(Object.entries(typeof target === 'object' ? (target ?? {}) : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, merge(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** Runs `base`, by default the latest job, with its settings under a merge patch. */
export function change(patch: object, base = job.value): void {
  if (base) run({ ...base, settings: merge(base.settings, patch) as Task['settings'] });
}

/** The job that the controls beside a result act on: never another file's. */
export const shownJob = computed(() => (otherFile.value ? resultJob.value : job.value));

/** Runs the result on show again, with its settings under a merge patch. */
export const adjust = (patch: object) => change(patch, shownJob.value);

/** Shows why something could not be opened, and ignores any run under way. */
export function fail(error: unknown): void {
  latest++;
  batch(() => {
    problem.value = toProblem(error);
    linkCount.value = null;
    status.value = problem.value.kind === 'question' ? 'question' : 'error';
  });
}

/** Gives up the latest job, and goes back to the last result or the first screen. */
export function revert(): void {
  latest++;
  batch(() => {
    job.value = resultJob.value;
    problem.value = null;
    linkCount.value = result.value?.summary.edges ?? null;
    status.value = result.value ? 'done' : 'idle';
  });
}

/** Gives up the latest job, and waits for another that is on its way. */
export function suspend(): void {
  batch(() => {
    job.value = null;
    attempt(async () => {});
  });
}

/** Puts away the result and any run, and goes back to the first screen. */
export function reset(): void {
  if (status.value === 'running' || errand.value) engine.cancel();
  batch(() => {
    result.value = resultJob.value = null;
    cancelled.value = false;
    revert();
  });
}

export function cancel(): void {
  engine.cancel();
  revert();
  cancelled.value = true;
}
