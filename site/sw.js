// Keeps one whole release for offline use. A new release is fetched complete or not at all, and
// takes over only when no tab runs the old one, so the two never mix.

const RELEASE = "%RELEASE%";
const ASSETS = %ASSETS%;
const PREFIX = `genart-web:${registration.scope}:`;
const CACHE = PREFIX + RELEASE;

async function fetched(address, cache) {
  const response = await fetch(address, { cache });
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** Parts are kept unpacked, which saves every later visit a tenth of its start. */
async function toKeep(asset) {
  const response = await fetched(asset, "force-cache");
  if (!asset.endsWith(".bin")) return response;
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers: { Unpacked: "yes" } });
}

async function install() {
  const cache = await caches.open(CACHE);
  const page = await fetched("./", "no-cache");
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The site is being updated.");
  // An asset's name changes with its content, so any stored copy will do.
  for (const asset of ASSETS) await cache.put(asset, (await caches.match(asset)) ?? (await toKeep(asset)));
  await cache.put("app.webmanifest", await fetched("app.webmanifest", "no-cache"));
  await cache.put("./", page);
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const where = address.endsWith(".wasm") ? {} : { cacheName: CACHE }; // The page keeps that: see snapshot.js.
  const kept = request.cache === "reload" && request.mode !== "navigate" ? null : await caches.match(address, { ...where, ignoreVary: true });
  return kept ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(registration.scope)) event.respondWith(answer(event.request));
});
