// The page's one engine, which does all the computing in workers.
import type { PageEngine } from '../../js/page-engine.ts';
import type { Problem } from '../../pkg/biscm.js';

export { type Job, settingsJson } from '../../js/job.ts';
export type * from '../../pkg/biscm.js';
export type { PageEngine };

export let engine: PageEngine;

export function connect(started: PageEngine): void {
  engine = started;
}

/** Whether `error` only says that the work was cancelled or superseded. */
export const isAbort = (error: unknown) => error instanceof DOMException && error.name === 'AbortError';

/** Anything thrown, in the form that the page shows. */
export function toProblem(error: unknown): Problem {
  if (error instanceof Error && 'problem' in error) return error.problem as Problem;
  const message = error instanceof Error ? error.message : String(error);
  return { kind: 'failure', message, line: null, hint: null, choices: [] };
}
