// From a link to the work that it stands for, and back.
import { engine, type Settings, settingsJson } from '../state/engine.ts';
import type { Origin, Published, Task } from '../state/run.ts';
import type { Work } from '../state/work.ts';
import { findExample } from './examples.ts';
import { checksumOf, fetchAndKeep, fetchFile } from './fetch.ts';
import { type Link, VERSION } from './link.ts';

/** Downloads the files. `data` is the checksum that the ratings are expected to have. */
export async function download(origin: Origin, data: string | null): Promise<Published> {
  const example = 'example' in origin ? await findExample(origin.example) : null;
  const addresses = 'url' in origin ? [origin.url, origin.labels] : [example?.file, example?.labels];
  const get = example ? fetchAndKeep : fetchFile;
  const [file, labels] = (await Promise.all(addresses.map((at) => (at ? get(at) : null)))) as [
    File,
    File | null,
  ];
  const checksum = await checksumOf(file);
  const changed = data !== null && data !== checksum;
  return { origin, file, labels, checksum, changed, title: example?.title, credit: example?.credit };
}

async function settingsOf({ version, origin, settings, view }: Link): Promise<Settings> {
  const usual = 'example' in origin ? (await findExample(origin.example)).settings : {};
  if (version > 1) return engine.parseSettings(settings ?? settingsJson(usual));
  // A link of format 1 means that format's defaults, and kept the switch for opposed links in its view.
  const migrated = await engine.parseSettings(settings ?? settingsJson({ ...usual, format: 1 }));
  return { ...migrated, opposed: migrated.opposed || view.disagreements === true };
}

export async function workOf(link: Link): Promise<Work> {
  const [settings, published] = await Promise.all([settingsOf(link), download(link.origin, link.data)]);
  return { task: { file: published.file, labels: published.labels, settings, published }, view: link.view };
}

export const exampleLink = (example: string): Link => ({
  version: VERSION,
  origin: { example },
  data: null,
  settings: null,
  view: {},
});

/** Whether a task's file of names is the user's own, which no link can bring. */
export const hasOwnLabels = (task: Task) => !!task.labels && task.labels !== task.published?.labels;
