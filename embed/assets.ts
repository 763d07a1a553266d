/** Where the site's files are served, and the wasm module among them. */

/** For code that a bundler has moved away from the site. */
const CONVENTIONAL = "/stackform/";

/** `script` is the caller's own URL. The package's build leaves it undefined. */
export function assetsUrl(given: string | URL | null | undefined, script: string | undefined): URL {
  if (!given && script) return new URL(".", script);
  const folder = String(given || CONVENTIONAL).replace(/\/?$/, "/");
  return new URL(folder, globalThis.document?.baseURI ?? globalThis.location?.href);
}

type ReadWasm = (url: URL) => Promise<BufferSource>;

/** What wasm-bindgen's glue exports by default, and what xtask/split adds to that of a release. */
export interface Glue {
  default(options?: { module_or_path: BufferSource }): Promise<WebAssembly.Exports>;
  startParts?(exports: WebAssembly.Exports, readWasm: ReadWasm | undefined): void;
}

const modules = new Map<string, Promise<Glue>>();

/** Starts the wasm module once for all its users. Without `readWasm`, its files are fetched. */
export function loadModule<Module extends Glue>(assets: URL, readWasm?: ReadWasm): Promise<Module> {
  const url = new URL("stackform-app.js", assets);
  let loading = modules.get(url.href);
  if (!loading) {
    loading = (import(/* webpackIgnore: true */ /* @vite-ignore */ url.href) as Promise<Glue>).then(async (module) => {
      const exports = await module.default(readWasm && { module_or_path: await readWasm(new URL("stackform-app_bg.wasm", assets)) });
      module.startParts?.(exports, readWasm);
      return module;
    });
    loading.catch(() => modules.delete(url.href));
    modules.set(url.href, loading);
  }
  return loading as Promise<Module>;
}
