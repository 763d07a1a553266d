// Loads the files of the module's parts. The splitter appends a `loader` for each part.

/** @typedef {((url: URL) => Promise<BufferSource>) | undefined} ReadWasm */

/** @type {WebAssembly.Exports} */
let main;
/** @type {ReadWasm} */
let read;
/** @type {Map<string, Promise<unknown>>} */
const loads = new Map();

/**
 * Call once the main module has started.
 * @param {WebAssembly.Exports} exports
 * @param {ReadWasm} readWasm For a runtime that cannot fetch the site's files.
 */
export function startParts(exports, readWasm) {
  [main, read] = [exports, readWasm];
}

/** @param {string} file */
async function instantiate(file) {
  const url = new URL(`parts/${file}.wasm`, import.meta.url);
  const imports = { __wasm_split: main };
  return read ? WebAssembly.instantiate(await read(url), imports) : WebAssembly.instantiateStreaming(fetch(url), imports);
}

/**
 * A file that failed is asked for again the next time.
 * @param {string} file
 */
function load(file) {
  let loading = loads.get(file);
  if (!loading) {
    loading = instantiate(file);
    loading.catch(() => loads.delete(file));
    loads.set(file, loading);
  }
  return loading;
}

/**
 * @param {string[]} files
 * @returns {(callback: number, data: number) => Promise<void>}
 */
export function loader(files) {
  return async (callback, data) => {
    const isLoaded = await Promise.all(files.map(load)).then(
      () => true,
      (cause) => (console.error(cause), false),
    );
    /** @type {WebAssembly.Table} */ (main.__indirect_function_table).get(callback)(data, isLoaded);
  };
}
