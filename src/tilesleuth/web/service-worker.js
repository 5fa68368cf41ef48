// Lets the pages open offline. It keeps one whole version of their files, and nothing from the API.
// The server puts `RELEASE` in front of this file, so that each version of the pages has a worker of its own.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = `/static/${RELEASE.version}/`;
const CACHE = `tilesleuth-${RELEASE.version}`;
const PAGE_WITHIN = 4000;
const NOT_PAGES = /^\/(api\/|static\/|healthz$|metrics$)/;

/** `addAll` stores all the files or none, and a server of another version has none of them. */
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files.map((name) => FOLDER + name));
  await worker.skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith("tilesleuth-") && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} path */
const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

/** The server's page, or the kept one if the network fails or hangs, or a proxy says that the server is down. @param {Request} request */
async function page(request) {
  const fresh = fetch(request);
  /** @type {Promise<null>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PAGE_WITHIN, null));
  const response = await Promise.race([fresh, timeout]).catch(() => null);
  if (response && response.status < 500) return response;
  return (await kept(`${FOLDER}index.html`)) ?? fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (pathname.startsWith(FOLDER)) event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
  else if (request.mode === "navigate" && !NOT_PAGES.test(pathname)) event.respondWith(page(request));
});
