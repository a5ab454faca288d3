// The data sets that the host lists in examples.json, beside the page.
import type { Job, Settings } from '../../js/engine.ts';
import { fetchFile } from './fetch.ts';

export interface Example {
  id: string;
  title: string;
  description: string;
  /** Addresses, relative to the page. */
  file: string;
  labels?: string;
  settings?: Partial<Settings>;
  credit: string;
}

export interface Catalogue {
  format: 1;
  /** The id of the example that runs as the page opens. */
  opening: string | null;
  examples: Example[];
}

let catalogue: Promise<Catalogue> | undefined;

export function readCatalogue(): Promise<Catalogue> {
  catalogue ??= fetchFile('examples.json').then(async (file) => JSON.parse(await file.text()));
  return catalogue;
}

export const listExamples = async (): Promise<Example[]> => (await readCatalogue()).examples;

export async function fetchExample(example: Pick<Example, 'file' | 'labels' | 'settings'>): Promise<Job> {
  const [file, labels] = await Promise.all([
    fetchFile(example.file),
    example.labels ? fetchFile(example.labels) : null,
  ]);
  return { file, labels, settings: example.settings ?? {} };
}
