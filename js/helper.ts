// A worker that only runs blocks of the lead's tasks.
import { transfer } from 'comlink';
import { TaskCopy } from '../pkg/biscm.js';

export function helper(memory: WebAssembly.Memory) {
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
