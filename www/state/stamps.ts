// Short texts that are equal for two results that are alike in some way. `kept` takes them as `within`.
import type { Result } from './engine.ts';

/** The 32-bit FNV-1a hash of `bytes`, going on from `hash`. */
export function fnv1a(bytes: Uint8Array, hash = 0x811c9dc5): number {
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash >>> 0;
}

export function checksum(...arrays: ArrayBufferView[]): string {
  const bytes = arrays.map(
    ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength),
  );
  return bytes.reduce((hash, part) => fnv1a(part, hash), fnv1a(new Uint8Array())).toString(36);
}

export const sameLayer = ({ summary }: Result): string => summary.settings.layer;

/** Users and items are numbered alike, whichever is the layer. */
export const sameNodes = ({ summary }: Result) => `${summary.users}-${summary.items}-${summary.ratings}`;

/** Each node is in the community of the same number. */
export const sameCommunities = ({ graph }: Result) => checksum(graph.community);

/** Each node lies in the same place. */
export const sameLayout = ({ graph }: Result) => checksum(graph.x, graph.y);
