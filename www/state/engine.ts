// The page's one engine, which does all the computing in workers.
import type { Engine, Problem } from '../../js/engine.ts';

export type * from '../../js/engine.ts';
export { settingsJson } from '../../js/engine.ts';

export let engine: Engine;

export function connect(started: Engine): void {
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
