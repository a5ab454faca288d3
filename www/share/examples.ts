// The data sets that the host lists in examples.json, beside the page.
import type { Settings } from '../state/engine.ts';
import { fetchAndKeep, offlineCopies } from './fetch.ts';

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
  /** The format of its examples' settings. */
  format: 1 | 2;
  /** The id of the example that runs as the page opens. */
  opening: string | null;
  examples: Example[];
  /** Whether the site was out of reach, so that this is the offline copy. */
  offline: boolean;
}

async function parse(file: File): Promise<Catalogue> {
  try {
    const catalogue: Catalogue = JSON.parse(await file.text());
    if (catalogue.format !== 1 && catalogue.format !== 2) throw new Error('"format" must be 1 or 2');
    if (!Array.isArray(catalogue.examples) || !catalogue.examples.every((one) => one?.id && one.file)) {
      throw new Error('"examples" must be a list, with an "id" and a "file" for each');
    }
    return { ...catalogue, offline: offlineCopies.has(file) };
  } catch (error) {
    throw new Error(`This site's examples.json has a mistake: ${(error as Error).message}.`);
  }
}

let catalogue: Promise<Catalogue> | undefined;

export function readCatalogue(): Promise<Catalogue> {
  catalogue ??= fetchAndKeep('examples.json').then(parse);
  return catalogue;
}

/** An example, whose settings say which format they have. */
export async function findExample(id: string): Promise<Example> {
  const { format, examples } = await readCatalogue();
  const example = examples.find((one) => one.id === id);
  if (!example) throw new Error(`This site has no example called “${id}”.`);
  return { ...example, settings: { format, ...example.settings } };
}
