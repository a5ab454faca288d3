// Runs calls one at a time on a worker pool, and keeps its session in step with the last result.
import type { Session } from '../pkg/biscm.js';
import { failure } from './errors.ts';
import type { Method } from './lead.ts';
import type { Listener } from './scheduler.ts';
import { type Spawn, WorkerPool } from './worker-pool.ts';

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
/** How long the warm-up waits, so that it delays no file that is ready as the page opens. */
const QUIET = 350;

const aborted = () => new DOMException('The work was cancelled or superseded.', 'AbortError');

export class Queue {
  private readonly options: EngineOptions;
  private module: Promise<WebAssembly.Module> | null = null;
  private readers: WebAssembly.Module | null = null;
  private pool: WorkerPool;
  private closed = false;
  private tail: Promise<unknown> = Promise.resolve();
  /** How to abort each call that has been neither answered nor aborted. */
  private readonly pending = new Set<() => void>();
  /** The call that the pool is at, even if it has been aborted. */
  private working: (() => void) | null = null;
  private abortRun = () => {};
  private abortWarmUp = () => {};
  /** The run whose result was last given out, and the one that the pool's session holds. */
  private last: Run | null = null;
  private held: Run | null = null;

  constructor(options: EngineOptions) {
    this.options = options;
    this.pool = this.spawnPool();
  }

  private spawnPool(): WorkerPool {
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
    return new WorkerPool(this.module, readers, spawn, threads);
  }

  private enqueue<T>(
    work: (pool: WorkerPool, wanted: () => boolean) => Promise<T>,
  ): [Promise<T>, () => void] {
    if (this.working === this.abortWarmUp) this.pool.interrupt();
    this.abortWarmUp();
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
          if (this.pool.ended) this.pool = this.spawnPool();
          resolve(await work(this.pool, wanted));
        } catch (error) {
          reject(error);
        }
        this.working = null;
        this.pending.delete(abort);
      });
    });
    return [answer, abort];
  }

  /** Resolves with the links that each made-up analysis found, or with none if other work came first. */
  warmUp(): Promise<number[]> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.abortWarmUp = () => {};
        const [done, abort] = this.enqueue((pool) => pool.warmUp());
        this.abortWarmUp = abort;
        done.then(resolve, () => resolve([]));
      }, QUIET);
      this.abortWarmUp = () => {
        clearTimeout(timer);
        resolve([]);
      };
    });
  }

  /** A call that needs no result. */
  call<M extends Method>(method: M, ...values: Values<M>): Answer<M> {
    return this.enqueue((pool) => pool.call(method, values))[0] as Answer<M>;
  }

  /** A call about the last result. If the workers have lost that, they first compute it again. */
  ask<M extends Method>(method: M, values: Values<M>, listener?: Listener): Answer<M> {
    const about = this.last;
    return this.enqueue(async (pool) => {
      if (about && about !== this.last) throw aborted();
      if (this.last && this.held !== this.last) {
        await pool.call(this.last.method, this.last.values);
        this.held = this.last;
      }
      return pool.call(method, values, listener);
    })[0] as Answer<M>;
  }

  /** A call that gives a new result. It supersedes any other that is under way. */
  run<M extends Run['method']>(method: M, values: Values<M>, listener?: Listener): Answer<M> {
    const run = { method, values };
    const { working, pool } = this;
    if (working === this.abortRun) {
      pool.interrupt();
      const sameFile = this.last?.values[0] === values[0];
      if (!sameFile) setTimeout(() => this.working === working && pool.end(aborted()), GRACE);
    }
    this.abortRun();
    const [answer, abort] = this.enqueue(async (pool, wanted) => {
      const result = await pool.call(method, values, (event) => wanted() && listener?.(event));
      this.held = run;
      if (wanted()) this.last = run;
      return result;
    });
    this.abortRun = abort;
    return answer as Answer<M>;
  }

  memory(): Promise<number> {
    return this.enqueue((pool) => pool.memory())[0];
  }

  /** Aborts every call. Workers that are busy are replaced. */
  cancel(): void {
    for (const abort of this.pending) abort();
    if (!this.working) return;
    this.pool.end(aborted());
    if (!this.closed) this.pool = this.spawnPool();
  }

  close(): void {
    this.closed = true;
    this.cancel();
    this.pool.end(aborted());
  }
}
