// Keeps two things from which later Pythons start faster. One is the memory of a Python that has just
// started. It is made here and not by the build, as it holds details of the browser that made it.
// The other is the WebAssembly under an address of its own, beside which browsers keep its compiled code.

import { filesOf, manifest, part } from "./downloads.js";

const CACHE = `genart-web snapshot:${new URL("./", location.href)}`;
const WASM = new URL(`${manifest.parts.python.url}.wasm`, location.href).href;
const RELEASE = document.querySelector("meta[name=release]").content;
const MEMORY = `snapshot?${RELEASE}&${encodeURIComponent(navigator.userAgent)}`;

/** {snapshot, wasm}: a blob and an address, as far as they are kept. Python starts without them too. */
export async function kept() {
  if (!navigator.serviceWorker?.controller) return {};
  const [memory, wasm] = await Promise.all([MEMORY, WASM].map((key) => caches.match(key, { cacheName: CACHE })));
  return { snapshot: await memory?.blob(), wasm: wasm && WASM };
}

export async function keepSnapshot(make) {
  if (await caches.match(MEMORY, { cacheName: CACHE })) return;
  await dropSnapshot();
  const cache = await caches.open(CACHE);
  await cache.put(WASM, new Response(filesOf(await part("python"), "application/wasm")["pyodide.asm.wasm"]));
  await cache.put(MEMORY, new Response(await make()));
}

export const dropSnapshot = () => self.caches?.delete(CACHE).catch(() => {});
