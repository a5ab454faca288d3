// The core as the npm package offers it. All computing happens in workers.
import type * as Core from '../pkg/biscm.js';
import { type Job, settingsJson, upload } from './job.ts';
import { type EngineOptions, Queue } from './queue.ts';
import type { Listener } from './scheduler.ts';

export type {
  CellDetails,
  Choice,
  Contrast,
  Contrasts,
  Correction,
  Curve,
  Enriched,
  Export,
  Graph,
  HeatmapOrder,
  ImportSettings,
  Layer,
  LinkDetails,
  LinkRule,
  Links,
  ModelCheck,
  ModelKind,
  ModelScore,
  Named,
  NodeDetails,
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
  Trait,
} from '../pkg/biscm.js';
export { BiscmError } from './errors.ts';
export type { Job };

/** A window on a heatmap, and the pixels to average it to. Rows are items. */
export interface TileRequest {
  quantity: Core.Quantity;
  order: Core.HeatmapOrder;
  /** The first place, and the one after the last. */
  items: [number, number];
  users: [number, number];
  rows: number;
  columns: number;
}

/** The node at each place along a heatmap's axes. */
export interface HeatmapAxes {
  items: Uint32Array;
  users: Uint32Array;
  /** Where each community ends on the axis of the layer that was analysed. */
  breaks: number[];
}

const evenEdges = ([first, end]: [number, number], blocks: number) =>
  Array.from({ length: blocks + 1 }, (_, block) => first + Math.ceil((block * (end - first)) / blocks));

const toFile = ([name, parts]: [string, Blob[]]) => new File(parts, name);

/**
 * Runs analyses, and answers questions about the last result. A node is a position in its layer, and a
 * link a position in `graph.links`. Refusals reject with a `BiscmError`, and work that was cancelled or
 * superseded with an `AbortError`.
 */
export class Engine {
  protected readonly queue: Queue;
  private layer: Core.Layer = 'items';

  constructor(options: EngineOptions) {
    this.queue = new Queue(options);
  }

  /** Supersedes any analysis under way. Given the same `File` again, it redoes only what the settings changed. */
  async analyze({ file, labels, settings }: Job, onEvent?: Listener): Promise<Core.Result> {
    const result = await this.queue.run(
      'analyze',
      [upload(file), labels && upload(labels), settingsJson(settings)],
      onEvent,
    );
    this.layer = result.summary.settings.layer;
    return result;
  }

  /** What the importer understands of a file. */
  preview = async ({ file, settings }: Job) =>
    this.queue.call('preview', upload(file), settingsJson({ import: settings?.import }));
  /** Stops all work at once. The last result can still be asked about. */
  cancel = (): void => this.queue.cancel();
  /** Ends the workers for good. */
  close = (): void => this.queue.close();

  search = (layer: Core.Layer, text: string, most: number) => this.queue.ask('search', [layer, text, most]);
  node = (node: number) => this.queue.ask('node', [node]);
  link = (link: number) => this.queue.ask('link', [link]);
  /** What defines a community, counted from 1. */
  profile = (community: number) => this.queue.ask('profile', [community]);
  /** The items on which communities of users most agree, and most differ. */
  contrasts = () => this.queue.ask('contrasts', []);
  /** How much of each community comes back under resampling, from 0 to 1. */
  stability = (resamples = 100) => this.queue.ask('stability', [resamples]);
  /** The attributes that each community holds more of than chance gives. */
  enrichment = () => this.queue.ask('enrichment', []);

  heatmapAxes = async (order: Core.HeatmapOrder): Promise<HeatmapAxes> => {
    const axes = await this.queue.ask('heatmapAxes', [order]);
    return { items: axes.items.nodes, users: axes.users.nodes, breaks: axes[this.layer].breaks };
  };
  /** Pixels row by row, with NaN for nothing to show. */
  heatmapTile = async ({ quantity, order, items, users, rows, columns }: TileRequest) =>
    this.queue.ask('heatmapTile', [
      { quantity, order, items: evenEdges(items, rows), users: evenEdges(users, columns) },
    ]);
  cell = (item: number, user: number) => this.queue.ask('cell', [item, user]);

  /** Fits every model, and compares them. */
  check = (layer: Core.Layer, onEvent?: Listener) => this.queue.ask('check', [layer], onEvent);
  /** A user's likeliest unrated favourites. */
  recommend = (user: number, top: number) => this.queue.ask('predict', ['users', user, top]);
  /** An item's likeliest fans among those who have not rated it. */
  fans = (item: number, top: number) => this.queue.ask('predict', ['items', item, top]);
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
