// What to analyse, and the form in which the core takes it.
import type * as Core from '../pkg/biscm.js';

/** What to analyse. Settings that are left out take their defaults. */
export interface Job {
  file: File;
  /** A second file of ids, names and attributes. */
  labels?: File | null;
  settings?: Partial<Omit<Core.Settings, 'import'>> & { import?: Partial<Core.ImportSettings> };
}

const uploads = new WeakMap<File, Core.Upload>();
let keys = 0;

export function upload(file: File): Core.Upload {
  if (!(file instanceof Blob)) throw new TypeError('A job takes its files as File objects.');
  const known = uploads.get(file) ?? { key: keys++, name: file.name ?? '', data: file };
  uploads.set(file, known);
  return known;
}

/** Settings in their stored form, which says what format they have. */
export const settingsJson = (settings: Job['settings']) => JSON.stringify({ format: 2, ...settings });
