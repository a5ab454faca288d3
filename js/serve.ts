// The whole of a worker. The first leads: it holds the session. The others only run its blocks.
import { type Endpoint, expose, proxy, transfer, wrap } from 'comlink';
import { conversionLimit, initSync, type RunEvent, Session, TaskCopy, type Upload } from '../pkg/biscm.js';
import { Pool } from './pool.ts';
import { convert } from './readers.ts';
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

type Listener = (event: RunEvent) => void;
type Readers = () => Promise<WebAssembly.Module>;

const refuse = (kind: 'input' | 'failure', message: string) =>
  Promise.reject({ kind, message, line: null, hint: null, choices: [] });

/** A file in the form in which the core takes it. */
async function prepare(upload: Upload, blob: Blob, readers: Readers): Promise<Upload> {
  const { name } = upload;
  const bytes = () =>
    blob.arrayBuffer().then(
      (buffer) => new Uint8Array(buffer),
      () => refuse('failure', `${name} could not be read. If it has changed or moved, open it again.`),
    );
  const whole = blob.size > SMALL_FILE && 'FileReaderSync' in globalThis ? null : await bytes();
  const plain = { ...upload, data: whole ?? blob };
  const limit = conversionLimit(plain);
  if (limit === undefined) return plain;
  const module = await readers().catch(({ message }) =>
    refuse(
      'failure',
      `The reader for ${name} could not be loaded: ${message}. Its first use needs a connection.`,
    ),
  );
  const data = await convert(module, whole ?? (await bytes()), limit).catch(() =>
    refuse('input', 'The file cannot be read. It may be damaged, or too large for the page.'),
  );
  return { ...upload, data };
}

function lead(memory: WebAssembly.Memory, ports: MessagePort[], listener: Listener, readers: Readers) {
  const helpers = ports.map((port) => wrap<Helper>(port));
  const pool = new Pool(helpers, listener);
  const session = new Session(pool);
  let loaded: Upload[] = [];

  async function load(upload: Upload): Promise<Upload> {
    const { key, data } = upload;
    if (!(data instanceof Blob)) return upload;
    const whole = loaded.find((known) => known.key === key) ?? (await prepare(upload, data, readers));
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
          await scratch.analyze(file, null, '{"format":2}').catch(() => {});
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
  lead: (module: WebAssembly.Module, ports: MessagePort[], listener: Listener, readers: Readers) =>
    proxy(lead(initSync({ module }).memory, ports, listener, readers)),
};
export type Roles = typeof roles;

/** Makes this worker take the role that comes through `port`. */
export const serve = (port: Endpoint): void => expose(roles, port);
