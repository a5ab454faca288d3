// The engine with what only the page needs. The npm package does not export it, so it changes freely.
import type * as Core from '../pkg/biscm.js';
import { Engine } from './engine.ts';
import { type Job, settingsJson, upload } from './job.ts';
import type { Listener } from './scheduler.ts';

export class PageEngine extends Engine {
  /** Uses idle time to make the first analysis quicker. Any other call ends it. */
  warmUp = () => this.queue.warmUp();
  /** The bytes of WebAssembly memory, over all workers. It never shrinks, so this is also the peak. */
  memory = () => this.queue.memory();

  /** Tells the ratings from the labels. */
  async pair(a: File, b: File): Promise<{ file: File; labels: File }> {
    return (await this.queue.call('firstIsLabels', upload(a), upload(b)))
      ? { file: b, labels: a }
      : { file: a, labels: b };
  }
  /** Whether a file looks like names for the last result's ratings. */
  couldName = async (file: File) => this.queue.call('couldName', upload(file));
  /** Reads a saved settings file or summary. */
  parseSettings = (json: string) => this.queue.call('parseSettings', json);
  /** The shell command that does the same job. */
  command = (job: Job) =>
    this.queue.call('command', settingsJson(job.settings), job.file.name, job.labels?.name);

  /** The last result as bytes, for this same release to open. With `sharing`, it leaves out the ratings. */
  snapshot = (sharing: Core.Sharing | null) => this.queue.ask('snapshot', [sharing]);
  openSnapshot = (bytes: Uint8Array) => this.queue.run('openSnapshot', [bytes]);

  names = (layer: Core.Layer, nodes: number[]) => this.queue.ask('names', [layer, nodes]);
  linkOrder = (query: Core.LinkQuery) => this.queue.ask('linkOrder', [query]);
  nodeOrder = (query: Core.NodeQuery) => this.queue.ask('nodeOrder', [query]);
  /** The number of links that the same test finds in each of `count` shuffles of the ratings. */
  chanceLinks = (count: number, onEvent?: Listener) => this.queue.ask('chanceLinks', [count], onEvent);
  /** A fairly active node for which there is something to predict. */
  example = (layer: Core.Layer) => this.queue.ask('example', [layer]);

  /** A heatmap's axes, each with its communities' breaks. */
  axes = (order: Core.HeatmapOrder) => this.queue.ask('heatmapAxes', [order]);
  heatmapRange = (quantity: Core.Quantity) => this.queue.ask('heatmapRange', [quantity]);
  /** The blocks between any edges, row by row, with NaN for nothing to show. */
  blocks = (request: Core.TileRequest) => this.queue.ask('heatmapTile', [request]);
}
