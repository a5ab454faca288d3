// Turns a workbook, an SPSS file or a Stata file into the plain form that the core reads.
// The libraries for that are a WebAssembly module of their own, which is fetched when first needed.

/** What scripts/readers exports. */
interface Readers {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  convert(limit: number): number;
  length(): number;
}

/** Each file gets a new instance, so its memory is given back, and a trap harms nothing else. */
export async function convert(
  module: WebAssembly.Module,
  file: Uint8Array,
  limit: number,
): Promise<Uint8Array> {
  // Arrow links wasm-bindgen, whose imports are never called.
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = { ...imports[from], [name]: () => {} };
  }
  const readers = (await WebAssembly.instantiate(module, imports)).exports as unknown as Readers;
  const bytesAt = (address: number, length: number) =>
    new Uint8Array(readers.memory.buffer, address >>> 0, length >>> 0);
  bytesAt(readers.reserve(file.length), file.length).set(file);
  return bytesAt(readers.convert(limit), readers.length()).slice();
}
