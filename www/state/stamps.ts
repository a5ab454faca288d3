// Short texts that are equal for two results that are alike in some way. `kept` takes them as `within`.
import type { Result } from './engine.ts';

/** FNV-1a, over the bytes of `arrays`. */
export function checksum(...arrays: ArrayBufferView[]): string {
  let hash = 0x811c9dc5;
  for (const { buffer, byteOffset, byteLength } of arrays) {
    for (const byte of new Uint8Array(buffer, byteOffset, byteLength))
      hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(36);
}

export const sameLayer = ({ summary }: Result): string => summary.settings.layer;

/** Users and items are numbered alike, whichever is the layer. */
export const sameNodes = ({ summary }: Result) => `${summary.users}-${summary.items}-${summary.ratings}`;

/** Each node is in the community of the same number. */
export const sameCommunities = ({ graph }: Result) => checksum(graph.community);

/** Each node lies in the same place. */
export const sameLayout = ({ graph }: Result) => checksum(graph.x, graph.y);
