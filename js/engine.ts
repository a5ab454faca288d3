// The core as the page and the npm package use it. All computing happens in workers.
import type * as Core from '../pkg/biscm.js';
import type { Listener } from './crew.ts';
import { type EngineOptions, Queue } from './queue.ts';

export type {
  CellDetails,
  Choice,
  ColourRange,
  Contrast,
  Contrasts,
  Correction,
  Curve,
  Enriched,
  Export,
  Graph,
  HeatmapAxes,
  HeatmapOrder,
  ImportSettings,
  Layer,
  LinkDetails,
  LinkQuery,
  LinkRule,
  Links,
  ModelCheck,
  ModelKind,
  ModelScore,
  Named,
  NodeDetails,
  NodeQuery,
  Prediction,
  Preview,
  PreviewColumn,
  PreviewLevel,
  PreviewValue,
  Problem,
  Profile,
  Quantity,
  Receipt,
  Result,
  Role,
  RunEvent,
  Settings,
  Stage,
  Statistic,
  Summary,
  Surprise,
  TileRequest,
  Trait,
} from '../pkg/biscm.js';
export { BiscmError, type Thread } from './crew.ts';
export type { EngineOptions };

/** What to analyse. Settings that are left out take their defaults. */
export interface Job {
  file: File;
  /** A second file of ids, names and attributes. */
  labels?: File | null;
  settings?: Partial<Omit<Core.Settings, 'import'>> & { import?: Partial<Core.ImportSettings> };
}

const uploads = new WeakMap<File, Core.Upload>();
let keys = 0;

function upload(file: File): Core.Upload {
  if (!(file instanceof Blob)) throw new TypeError('A job takes its files as File objects.');
  const known = uploads.get(file) ?? { key: keys++, name: file.name ?? '', data: file };
  uploads.set(file, known);
  return known;
}

/** Settings in their stored form, which says what format they have. */
export const settingsJson = (settings: Job['settings']) => JSON.stringify({ format: 2, ...settings });
const settingsOf = (job: Job) => settingsJson(job.settings);
const toFile = ([name, parts]: [string, Blob[]]) => new File(parts, name);

/**
 * Runs analyses, and answers questions about the last result. A node is a position in its layer, and a
 * link a position in `graph.links`. Refusals reject with a `BiscmError`, and work that was cancelled or
 * superseded with an `AbortError`.
 */
export class Engine {
  private readonly queue: Queue;

  constructor(options: EngineOptions) {
    this.queue = new Queue(options);
  }

  /** Supersedes any analysis under way. Given the same `File` again, it redoes only what the settings changed. */
  async analyze(job: Job, onEvent?: Listener): Promise<Core.Result> {
    return this.queue.run(
      'analyze',
      [upload(job.file), job.labels && upload(job.labels), settingsOf(job)],
      onEvent,
    );
  }

  /** Uses idle time to make the first analysis quicker. Any other call ends it. */
  rehearse = (): void => this.queue.rehearse();
  /** Stops all work at once. The last result can still be asked about. */
  cancel = (): void => this.queue.cancel();
  /** Ends the workers for good. */
  close = (): void => this.queue.close();
  /** The bytes of WebAssembly memory, over all workers. It never shrinks, so this is also the peak. */
  memory = (): Promise<number> => this.queue.memory();

  /** What the importer understands of a file. */
  preview = async (job: Job) =>
    this.queue.call('preview', upload(job.file), JSON.stringify({ format: 2, import: job.settings?.import }));
  /** Tells the ratings from the labels. */
  async pair(a: File, b: File): Promise<{ file: File; labels: File }> {
    return (await this.queue.call('firstIsLabels', upload(a), upload(b)))
      ? { file: b, labels: a }
      : { file: a, labels: b };
  }
  /** Reads a saved settings file or summary. */
  parseSettings = (json: string) => this.queue.call('parseSettings', json);
  /** The shell command that does the same job. */
  command = (job: Job) => this.queue.call('command', settingsOf(job), job.file.name, job.labels?.name);

  /** The last result as bytes, for this same release to open. */
  snapshot = ({ ratings }: { ratings: boolean }) => this.queue.ask('snapshot', [ratings]);
  openSnapshot = (bytes: Uint8Array) => this.queue.run('openSnapshot', [bytes]);

  search = (layer: Core.Layer, text: string, most: number) => this.queue.ask('search', [layer, text, most]);
  names = (layer: Core.Layer, nodes: number[]) => this.queue.ask('names', [layer, nodes]);
  node = (node: number) => this.queue.ask('node', [node]);
  link = (link: number) => this.queue.ask('link', [link]);
  linkOrder = (query: Core.LinkQuery) => this.queue.ask('linkOrder', [query]);
  nodeOrder = (query: Core.NodeQuery) => this.queue.ask('nodeOrder', [query]);
  /** The number of links that the same test finds in each of `count` shuffles of the ratings. */
  chanceLinks = (count: number, onEvent?: Listener) => this.queue.ask('chanceLinks', [count], onEvent);
  /** What defines a community, counted from 1. */
  profile = (community: number) => this.queue.ask('profile', [community]);
  /** The items on which communities of users most agree, and most differ. */
  contrasts = () => this.queue.ask('contrasts', []);
  /** How much of each community comes back under resampling, from 0 to 1. */
  stability = (resamples = 100) => this.queue.ask('stability', [resamples]);
  /** The attributes that each community holds more of than chance gives. */
  enrichment = () => this.queue.ask('enrichment', []);

  heatmapAxes = (order: Core.HeatmapOrder) => this.queue.ask('heatmapAxes', [order]);
  heatmapRange = (quantity: Core.Quantity) => this.queue.ask('heatmapRange', [quantity]);
  /** Pixels row by row, with NaN for nothing to show. */
  heatmapTile = (request: Core.TileRequest) => this.queue.ask('heatmapTile', [request]);
  cell = (item: number, user: number) => this.queue.ask('cell', [item, user]);

  /** Fits every model, and compares them. */
  check = (layer: Core.Layer, onEvent?: Listener) => this.queue.ask('check', [layer], onEvent);
  /** A user's likeliest unrated favourites. */
  recommend = (user: number, top: number) => this.queue.ask('predict', ['users', user, top]);
  /** An item's likeliest fans among those who have not rated it. */
  fans = (item: number, top: number) => this.queue.ask('predict', ['items', item, top]);
  /** A fairly active node for which there is something to predict. */
  example = (layer: Core.Layer) => this.queue.ask('example', [layer]);
  surprises = (top: number) => this.queue.ask('surprises', [top]);

  export = (kind: Core.Export, communityNames: string[] = []) =>
    this.queue.ask('export', [kind, communityNames]).then(toFile);
  /** A random network from the model, as CSV. Each index, from 0, gives another. */
  sample = (index: number) => this.queue.ask('sample', [index]).then(toFile);
  /** A shuffle of the ratings that keeps every count, as CSV. Each index, from 0, gives another. */
  shuffle = (index: number) => this.queue.ask('shuffle', [index]).then(toFile);
  motifs = (layer: Core.Layer) => this.queue.ask('motifs', [layer]).then(toFile);
  recommendations = (top: number) => this.queue.ask('recommendations', [top]).then(toFile);
}
