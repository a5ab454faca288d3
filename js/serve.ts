// The whole of a worker. The first leads: it holds the session. The others only run its blocks.
import { type Endpoint, expose, proxy, transfer, wrap } from 'comlink';
import { initSync, type RunEvent, Session, TaskCopy, type Upload } from '../pkg/biscm.js';
import { Pool } from './pool.ts';
import { rehearsalFile } from './rehearsal.ts';

/** Files up to this size are read at once. Larger ones are streamed, where the platform can. */
const SMALL_FILE = 32 << 20;

function helper(memory: WebAssembly.Memory) {
  let task: TaskCopy | undefined;
  return {
    load(name: string, bytes: Uint8Array): void {
      task?.free();
      task = undefined;
      task = new TaskCopy(name, bytes);
    },
    run(first: number, end: number): Uint8Array[] {
      const outputs: Uint8Array[] = [];
      for (let block = first; task && block < end; block++) outputs.push(task.run(block));
      return transfer(
        outputs,
        outputs.map((output) => output.buffer),
      );
    },
    memory: () => memory.buffer.byteLength,
  };
}
export type Helper = ReturnType<typeof helper>;

/** The session's methods. */
export type Method = Exclude<keyof Session, 'free' | symbol>;

function lead(memory: WebAssembly.Memory, ports: MessagePort[], listener: (event: RunEvent) => void) {
  const helpers = ports.map((port) => wrap<Helper>(port));
  const pool = new Pool(helpers, listener);
  const session = new Session(pool);
  let loaded: Upload[] = [];

  async function load(upload: Upload): Promise<Upload> {
    const { key, name, data } = upload;
    if (!(data instanceof Blob) || (data.size > SMALL_FILE && 'FileReaderSync' in globalThis)) return upload;
    const bytes = () =>
      data.arrayBuffer().catch(() => {
        const message = `${name} could not be read. If it has changed or moved, open it again.`;
        throw { kind: 'failure', message, line: null, hint: null, choices: [] };
      });
    const whole = loaded.find((known) => known.key === key) ?? {
      key,
      name,
      data: new Uint8Array(await bytes()),
    };
    loaded = [whole, ...loaded.filter((known) => known !== whole)].slice(0, 2);
    return whole;
  }

  return {
    async call(method: Method, values: unknown[]): Promise<unknown> {
      pool.unwanted = false;
      const ready = await Promise.all(
        values.map((value) => ((value as Upload)?.data ? load(value as Upload) : value)),
      );
      return Reflect.apply(session[method], session, ready);
    },
    async rehearse(): Promise<void> {
      // Reading can't be interrupted, so the files start small, while the code is at its slowest.
      for (const { users, rounds } of [
        { users: 20, rounds: 1 },
        { users: 150, rounds: 1 },
        { users: 600, rounds: 4 },
      ]) {
        if (pool.unwanted) return;
        const file = { key: 0, name: '', data: rehearsalFile(users) };
        for (let round = 0; round < rounds && !pool.unwanted; round++) {
          const scratch = new Session(pool);
          await scratch.analyze(file, null, '{"format":1}').catch(() => {});
          scratch.free();
        }
      }
    },
    interrupt(): void {
      pool.unwanted = true;
    },
    async memory(): Promise<number> {
      const sizes = await Promise.all(helpers.map((one) => one.memory()));
      return sizes.reduce((sum, size) => sum + size, memory.buffer.byteLength);
    },
  };
}
export type Lead = ReturnType<typeof lead>;

const roles = {
  help: (module: WebAssembly.Module, port: MessagePort) => expose(helper(initSync({ module }).memory), port),
  lead: (module: WebAssembly.Module, ports: MessagePort[], listener: (event: RunEvent) => void) =>
    proxy(lead(initSync({ module }).memory, ports, listener)),
};
export type Roles = typeof roles;

/** Makes this worker take the role that comes through `port`. */
export const serve = (port: Endpoint): void => expose(roles, port);
