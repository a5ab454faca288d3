// One set of workers, from their start until they are stopped or fail.
import { type Endpoint, proxy, type Remote, transfer, wrap } from 'comlink';
import type { Problem, RunEvent } from '../pkg/biscm.js';
import type { Lead, Method, Roles } from './serve.ts';

/** A worker that runs `serve`. */
export interface Thread {
  port: Endpoint;
  terminate(): void;
}

export type Spawn = (onError: (message: string) => void) => Thread;
type Compile = () => Promise<WebAssembly.Module>;
export type Listener = (event: RunEvent) => void;

/** A refusal or a failure, with its cause in plain words. */
export class BiscmError extends Error {
  override name = 'BiscmError';
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.line ? `Line ${problem.line}: ${problem.message}` : problem.message);
    this.problem = problem;
  }
}

export const failure = (message: string) =>
  new BiscmError({ kind: 'failure', message, line: null, hint: null, choices: [] });

const died = (cause: string) =>
  failure(`A worker stopped (${cause}). It may have run out of memory: try again, or use the command line.`);

export class Crew {
  /** Why the workers are gone, if they are. */
  ended: Error | null = null;
  private readonly threads: Thread[];
  private readonly lead: Promise<Remote<Lead>>;
  private readonly waiting = new Set<(reason: Error) => void>();
  private listener: Listener | undefined;

  constructor(module: Promise<WebAssembly.Module>, readers: Compile, spawn: Spawn, size: number) {
    this.threads = Array.from({ length: size }, () => spawn((cause) => this.end(died(cause))));
    this.lead = this.connect(module, readers);
    this.lead.catch((error) => this.end(error instanceof BiscmError ? error : died(error.message)));
  }

  private async connect(compiling: Promise<WebAssembly.Module>, readers: Compile): Promise<Remote<Lead>> {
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

  rehearse(): Promise<void> {
    return this.ask((lead) => lead.rehearse());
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
