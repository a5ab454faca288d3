// Runs calls one at a time on a crew of workers, and keeps their session in step with the last result.
import type { Session } from '../pkg/biscm.js';
import { Crew, failure, type Listener, type Spawn } from './crew.ts';
import type { Method } from './serve.ts';

export interface EngineOptions {
  /** The bytes of biscm_bg.wasm. After a failure it is called again. */
  wasm(): Promise<BufferSource>;
  /** The bytes of biscm_readers.wasm, asked for when a workbook, SPSS or Stata file first comes. */
  readers(): Promise<BufferSource>;
  spawn: Spawn;
  /** The number of workers. */
  threads: number;
}

type Values<M extends Method> = Parameters<Session[M]>;
type Answer<M extends Method> = Promise<Awaited<ReturnType<Session[M]>>>;

/** A call that gives the session its result. */
interface Run {
  method: 'analyze' | 'openSnapshot';
  values: unknown[];
}

/** How long superseded work may take to stop by itself, in milliseconds, when its caches are of no more use. */
const GRACE = 300;
/** How long a rehearsal waits, so that it delays no file that is ready as the page opens. */
const QUIET = 350;

const aborted = () => new DOMException('The work was cancelled or superseded.', 'AbortError');

export class Queue {
  private readonly options: EngineOptions;
  private module: Promise<WebAssembly.Module> | null = null;
  private readers: WebAssembly.Module | null = null;
  private crew: Crew;
  private closed = false;
  private tail: Promise<unknown> = Promise.resolve();
  /** How to abort each call that has been neither answered nor aborted. */
  private readonly pending = new Set<() => void>();
  /** The call that the crew is at, even if it has been aborted. */
  private working: (() => void) | null = null;
  private abortRun = () => {};
  private rehearsal = () => {};
  /** The run whose result was last given out, and the one that the crew's session holds. */
  private last: Run | null = null;
  private held: Run | null = null;

  constructor(options: EngineOptions) {
    this.options = options;
    this.crew = this.hire();
  }

  private hire(): Crew {
    const { wasm, spawn, threads } = this.options;
    this.module ??= (async () => WebAssembly.compile(await wasm()))().catch((error) => {
      this.module = null;
      throw failure(`The program could not be loaded: ${error.message}. Try again.`);
    });
    this.held = null;
    const readers = async () => {
      this.readers ??= await WebAssembly.compile(await this.options.readers());
      return this.readers;
    };
    return new Crew(this.module, readers, spawn, threads);
  }

  private enqueue<T>(work: (crew: Crew, wanted: () => boolean) => Promise<T>): [Promise<T>, () => void] {
    if (this.working === this.rehearsal) this.crew.interrupt();
    this.rehearsal();
    let abort = () => {};
    const answer = new Promise<T>((resolve, reject) => {
      if (this.closed) return reject(failure('The engine is closed.'));
      abort = () => void (this.pending.delete(abort) && reject(aborted()));
      this.pending.add(abort);
      const wanted = () => this.pending.has(abort);
      this.tail = this.tail.then(async () => {
        if (!wanted()) return;
        this.working = abort;
        try {
          if (this.crew.ended) this.crew = this.hire();
          resolve(await work(this.crew, wanted));
        } catch (error) {
          reject(error);
        }
        this.working = null;
        this.pending.delete(abort);
      });
    });
    return [answer, abort];
  }

  /** Keeps the workers in practice until there is something else to do. */
  rehearse(): void {
    const timer = setTimeout(() => {
      const [done, abort] = this.enqueue((crew) => crew.rehearse());
      this.rehearsal = abort;
      done.catch(() => {});
    }, QUIET);
    this.rehearsal = () => clearTimeout(timer);
  }

  /** A call that needs no result. */
  call<M extends Method>(method: M, ...values: Values<M>): Answer<M> {
    return this.enqueue((crew) => crew.call(method, values))[0] as Answer<M>;
  }

  /** A call about the last result. If the workers have lost that, they first compute it again. */
  ask<M extends Method>(method: M, values: Values<M>, listener?: Listener): Answer<M> {
    const about = this.last;
    return this.enqueue(async (crew) => {
      if (about && about !== this.last) throw aborted();
      if (this.last && this.held !== this.last) {
        await crew.call(this.last.method, this.last.values);
        this.held = this.last;
      }
      return crew.call(method, values, listener);
    })[0] as Answer<M>;
  }

  /** A call that gives a new result. It supersedes any other that is under way. */
  run<M extends Run['method']>(method: M, values: Values<M>, listener?: Listener): Answer<M> {
    const run = { method, values };
    const { working, crew } = this;
    if (working === this.abortRun) {
      crew.interrupt();
      const sameFile = this.last?.values[0] === values[0];
      if (!sameFile) setTimeout(() => this.working === working && crew.end(aborted()), GRACE);
    }
    this.abortRun();
    const [answer, abort] = this.enqueue(async (crew, wanted) => {
      const result = await crew.call(method, values, (event) => wanted() && listener?.(event));
      this.held = run;
      if (wanted()) this.last = run;
      return result;
    });
    this.abortRun = abort;
    return answer as Answer<M>;
  }

  memory(): Promise<number> {
    return this.enqueue((crew) => crew.memory())[0];
  }

  /** Aborts every call. Workers that are busy are replaced. */
  cancel(): void {
    for (const abort of this.pending) abort();
    if (!this.working) return;
    this.crew.end(aborted());
    if (!this.closed) this.crew = this.hire();
  }

  close(): void {
    this.closed = true;
    this.cancel();
    this.crew.end(aborted());
  }
}
