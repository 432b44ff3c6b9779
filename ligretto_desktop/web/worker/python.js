import { fromBase64, toHex } from './bytes.js';

const HEAP_BYTES = 2 << 20;
const TICKS_MASK = 0x1fffffff;

/** Milliseconds, as the game counts them. */
export const ticks = (ago = 0) => Math.floor(performance.now() - ago) & TICKS_MASK;

/**
 * MicroPython, with the game on its drive.
 * @param {Cargo} cargo
 * @param {(line: string) => void} print
 * @param {object} browser what Python finds in its module of that name
 */
export async function startPython(cargo, print, browser) {
  // A page from file:// has no origin, so its worker can fetch only what an address itself holds.
  const runtime = `data:text/javascript,${encodeURIComponent(cargo.runtime)}`;
  const { loadMicroPython } = await import(runtime);
  const python = await loadMicroPython({
    url: `data:application/wasm;base64,${cargo.wasm}`,
    heapsize: HEAP_BYTES,
    stdin: () => null,
    stdout: print,
    stderr: print,
  });
  const binaries = Object.entries(cargo.binaries).map(([path, text]) => [path, fromBase64(text)]);
  for (const [path, content] of [...Object.entries(cargo.texts), ...binaries]) {
    python.FS.mkdirTree(String(path).replace(/[^/]*$/, ''));
    python.FS.writeFile(path, content);
  }
  python.registerJsModule('browser', {
    ...browser,
    ticks,
    entropy: (/** @type {number} */ size) => toHex(crypto.getRandomValues(new Uint8Array(size))),
  });
  return python;
}
