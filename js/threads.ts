/** How many workers to start on `cores` cores: as many as `asked`, or a number that suits most jobs. */
export function threadCount(cores: number, asked?: number): number {
  // Each worker holds its own copy of the ratings, so past a few they cost more memory than they save time.
  if (asked === undefined) return Math.min(cores, 8);
  if (Number.isInteger(asked) && asked >= 1) return asked;
  throw new RangeError(`threads must be a whole number from 1, not ${asked}`);
}
