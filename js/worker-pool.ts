// A pool of workers, from its start until it is stopped or fails.
import { type Endpoint, proxy, type Remote, transfer, wrap } from 'comlink';
import type { RunEvent } from '../pkg/biscm.js';
import { BiscmError, failure } from './errors.ts';
import type { Lead, Method, Readers } from './lead.ts';
import type { Listener } from './scheduler.ts';
import type { Roles } from './serve.ts';

/** A worker that runs `serve`. */
export interface Thread {
  port: Endpoint;
  terminate(): void;
}

export type Spawn = (onError: (message: string) => void) => Thread;

const died = (cause: string) =>
  failure(`A worker stopped (${cause}). It may have run out of memory: try again, or use the command line.`);

export class WorkerPool {
  /** Why the workers are gone, if they are. */
  ended: Error | null = null;
  private readonly threads: Thread[];
  private readonly lead: Promise<Remote<Lead>>;
  private readonly waiting = new Set<(reason: Error) => void>();
  private listener: Listener | undefined;

  constructor(module: Promise<WebAssembly.Module>, readers: Readers, spawn: Spawn, size: number) {
    this.threads = Array.from({ length: size }, () => spawn((cause) => this.end(died(cause))));
    this.lead = this.connect(module, readers);
    this.lead.catch((error) => this.end(error instanceof BiscmError ? error : died(error.message)));
  }

  private async connect(compiling: Promise<WebAssembly.Module>, readers: Readers): Promise<Remote<Lead>> {
    const module = await compiling;
    const [lead, ...helpers] = this.threads.map(({ port }) => wrap<Roles>(port));
    const ports = helpers.map((helper) => {
      const { port1, port2 } = new MessageChannel();
      helper.help(module, transfer(port1, [port1])).catch((error) => this.end(died(error.message)));
      return port2;
    });
    return lead.lead(
      module,
      transfer(ports, ports),
      proxy((event: RunEvent) => this.listener?.(event)),
      proxy(readers),
    );
  }

  /** Asks the lead, and fails if the workers end first. */
  private ask<T>(question: (lead: Remote<Lead>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      this.waiting.add(reject);
      this.lead
        .then(question)
        // The core throws plain problems. Anything else leaves its memory in doubt.
        .then(resolve, (error) =>
          error?.kind ? reject(new BiscmError(error)) : this.end(died(error?.message)),
        )
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** Calls one of the session's methods. Only one call may be under way. */
  call(method: Method, values: unknown[], listener?: Listener): Promise<unknown> {
    this.listener = listener;
    return this.ask((lead) => lead.call(method, values));
  }

  warmUp(): Promise<number[]> {
    return this.ask((lead) => lead.warmUp());
  }

  /** Makes the call under way fail soon, if it is long. */
  interrupt(): void {
    this.ask((lead) => lead.interrupt()).catch(() => {});
  }

  memory(): Promise<number> {
    return this.ask((lead) => lead.memory());
  }

  end(reason: Error): void {
    this.ended ??= reason;
    this.listener = undefined;
    for (const thread of this.threads.splice(0)) thread.terminate();
    for (const reject of this.waiting) reject(this.ended);
    this.waiting.clear();
  }
}
