// Shares the blocks of a task between the lead worker and its helpers.
import type { Remote } from 'comlink';
import type { RunEvent, Workers } from '../pkg/biscm.js';
import type { Helper } from './helper.ts';

export type Listener = (event: RunEvent) => void;
type Turn = Awaited<ReturnType<Workers['turn']>>;

/** Progress is passed on at most this often, in milliseconds. */
const REPORT_EVERY = 60;
/** A lead that works alone looks for messages this often. */
const YIELD_EVERY = 10;

let channel: MessageChannel | undefined;

/** Lets the messages that are waiting come in. */
function yieldToMessages(): Promise<unknown> {
  // Node empties one port's queue before it looks at another's.
  const { setImmediate } = globalThis as { setImmediate?: (then: (value: unknown) => void) => void };
  if (setImmediate) return new Promise((resolve) => setImmediate(resolve));
  channel ??= new MessageChannel();
  const { port1, port2 } = channel;
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** One task's blocks. Those from `next` up to `end` are still free. */
class Batch {
  next = 0;
  end: number;
  outputs: Turn[] = [];
  failure: unknown;
  wake = () => {};

  constructor(blocks: number) {
    this.end = blocks;
  }

  /** Gives a helper one run of blocks after another, until only `spare` are left. */
  async feed(helper: Remote<Helper>, workers: number, spare: number): Promise<void> {
    while (this.end - this.next > spare) {
      const first = this.next;
      this.next += Math.ceil((this.end - first) / (4 * workers));
      try {
        const outputs = await helper.run(first, this.next);
        this.outputs.push(...outputs.map((output, at): Turn => [first + at, output]));
      } catch (error) {
        this.stop(error);
      }
      this.wake();
    }
  }

  stop(failure: unknown): void {
    this.failure ??= failure;
    this.end = 0;
    this.wake();
  }
}

export class Scheduler implements Workers {
  /** Set to make the work under way fail at its next block. */
  unwanted = false;
  private batch = new Batch(0);
  private reported = 0;
  private yielded = 0;
  private readonly helpers: Remote<Helper>[];
  private readonly listener: Listener;

  constructor(helpers: Remote<Helper>[], listener: Listener) {
    this.helpers = helpers;
    this.listener = listener;
  }

  get size(): number {
    return this.helpers.length + 1;
  }

  emit(event: RunEvent): void {
    if (event.type === 'progress' && event.done > 0 && performance.now() - this.reported < REPORT_EVERY)
      return;
    this.reported = performance.now();
    this.listener(event);
  }

  start(blocks: number, name?: string, task?: Uint8Array): void {
    const batch = new Batch(blocks);
    this.batch = batch;
    if (!name || !task) return;
    const helpers = this.helpers.slice(0, blocks - 1);
    for (const helper of helpers) {
      helper.load(name, task).catch((error) => batch.stop(error));
      batch.feed(helper, this.size, 0);
    }
    // The lead answers only between blocks, so each helper has a second run waiting, except near the end.
    for (const helper of helpers) batch.feed(helper, this.size, this.size + 1);
  }

  async turn(): Promise<Turn> {
    const { batch } = this;
    if (batch.outputs.length === 0 && (batch.next > 0 || performance.now() - this.yielded > YIELD_EVERY)) {
      await yieldToMessages();
      this.yielded = performance.now();
    }
    for (;;) {
      if (this.unwanted) batch.stop(new Error('This work is no longer wanted.'));
      if (batch.failure) throw batch.failure;
      const output = batch.outputs.pop();
      if (output) return output;
      if (batch.next < batch.end) return [--batch.end];
      await new Promise<void>((resolve) => {
        batch.wake = resolve;
      });
    }
  }
}
