// The lead worker. It holds the session, and shares the blocks of each task with its helpers.
import { transfer, wrap } from 'comlink';
import { conversionLimit, Session, type Upload } from '../pkg/biscm.js';
import type { Helper } from './helper.ts';
import { convert } from './readers.ts';
import { type Listener, Scheduler } from './scheduler.ts';
import { warmUp } from './warm-up.ts';

/** Files up to this size are read at once. Larger ones are streamed, where the platform can. */
const SMALL_FILE = 32 << 20;

/** The session's methods. */
export type Method = Exclude<keyof Session, 'free' | symbol>;

export type Readers = () => Promise<WebAssembly.Module>;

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

/** The typed arrays in an answer are its own, so they can be handed over. Copying millions of links blocks the page. */
function buffersOf(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return value?.constructor === Object ? Object.values(value).flatMap(buffersOf) : [];
}

export function lead(memory: WebAssembly.Memory, ports: MessagePort[], listener: Listener, readers: Readers) {
  const helpers = ports.map((port) => wrap<Helper>(port));
  const scheduler = new Scheduler(helpers, listener);
  const session = new Session(scheduler);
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
      scheduler.unwanted = false;
      const ready = await Promise.all(
        values.map((value) => ((value as Upload)?.data ? load(value as Upload) : value)),
      );
      const answer = await Reflect.apply(session[method], session, ready);
      const buffers = buffersOf(answer);
      return buffers.length > 0 ? transfer(answer, buffers) : answer;
    },
    warmUp: () => warmUp(scheduler),
    interrupt(): void {
      scheduler.unwanted = true;
    },
    async memory(): Promise<number> {
      const sizes = await Promise.all(helpers.map((one) => one.memory()));
      return sizes.reduce((sum, size) => sum + size, memory.buffer.byteLength);
    },
  };
}
export type Lead = ReturnType<typeof lead>;
