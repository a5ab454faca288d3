import type { Problem } from '../pkg/biscm.js';

/** A refusal or a failure, with its cause in plain words. */
export class BiscmError extends Error {
  override name = 'BiscmError';
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.line ? `Line ${problem.line}: ${problem.message}` : problem.message);
    this.problem = problem;
  }
}

export const failure = (message: string) =>
  new BiscmError({ kind: 'failure', message, line: null, hint: null, choices: [] });
