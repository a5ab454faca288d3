// The data sets that the host lists in examples.json, beside the page.
import type { Job, Settings } from '../state/engine.ts';
import { fetchAndKeep } from './fetch.ts';

export interface Example {
  id: string;
  title: string;
  description: string;
  /** Addresses on this site, relative to the page. */
  file: string;
  labels?: string;
  settings?: Partial<Settings>;
  credit: string;
}

interface Catalogue {
  format: 1;
  /** The id of the example that runs as the page opens. */
  opening: string | null;
  examples: Example[];
}

async function parse(file: File): Promise<Catalogue> {
  try {
    const catalogue: Catalogue = JSON.parse(await file.text());
    if (catalogue.format !== 1) throw new Error('"format" must be 1');
    if (!Array.isArray(catalogue.examples) || !catalogue.examples.every((one) => one?.id && one.file)) {
      throw new Error('"examples" must be a list, with an "id" and a "file" for each');
    }
    return catalogue;
  } catch (error) {
    throw new Error(`This site's examples.json has a mistake: ${(error as Error).message}.`);
  }
}

let catalogue: Promise<Catalogue> | undefined;

export function readCatalogue(): Promise<Catalogue> {
  catalogue ??= fetchAndKeep('examples.json').then(parse);
  return catalogue;
}

export const listExamples = async (): Promise<Example[]> => (await readCatalogue()).examples;

export async function findExample(id: string): Promise<Example> {
  const example = (await listExamples()).find((one) => one.id === id);
  if (!example) throw new Error(`This site has no example called “${id}”.`);
  return example;
}

export async function fetchExample(example: Example): Promise<Job> {
  const [file, labels] = await Promise.all([
    fetchAndKeep(example.file),
    example.labels ? fetchAndKeep(example.labels) : null,
  ]);
  return { file, labels, settings: example.settings ?? {} };
}
