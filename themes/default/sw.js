// Keeps a copy of every file of the site, and answers from it. The build puts
// FILES before this script: each file's path, then "?" and its checksum. A copy
// is kept under that whole name, so a new build fetches only what has changed,
// the old build stays whole until the new one is, and an interrupted download
// goes on where it stopped.
/* global FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const cacheName = "rulewright:" + scope;

/** The address of each file's copy, by its path. */
const copies = new Map(/** @type {string[]} */ (
  // @ts-expect-error The build declares it.
  FILES
).map((file) => {
  const split = file.lastIndexOf("?");
  const path = file.slice(0, split);
  return [path, scope + path.split("/").map(encodeURIComponent).join("/") + file.slice(split)];
}));

worker.addEventListener("install", (event) => event.waitUntil(download()));
worker.addEventListener("activate", (event) => event.waitUntil(prune()));
worker.addEventListener("fetch", (event) => {
  const copy = event.request.method === "GET" && copyOf(event.request.url);
  if (copy) event.respondWith(caches.match(copy, { cacheName }).then((response) => response ?? fetch(event.request)));
});

/** @param {string} address */
function copyOf(address) {
  if (!address.startsWith(scope)) return undefined;
  try {
    const path = decodeURIComponent(address.slice(scope.length).split(/[?#]/)[0]);
    // Some hosts drop ".html" from addresses.
    return copies.get(path) ?? copies.get(path + ".html") ?? copies.get(path + "index.html");
  } catch {
    return undefined;
  }
}

async function download() {
  const cache = await caches.open(cacheName);
  const queue = copies.values();
  await Promise.all(Array.from({ length: 8 }, async () => {
    for (const copy of queue) {
      if (await cache.match(copy)) continue;
      const response = await fetch(copy, { cache: "no-store" });
      if (!response.ok) throw new Error(`${copy}: ${response.status}`);
      // A response that followed a redirect may not answer a navigation, but its body may.
      await cache.put(copy, response.redirected ? new Response(response.body, { headers: response.headers }) : response);
    }
  }));
  await worker.skipWaiting();
}

async function prune() {
  await worker.clients.claim();
  const cache = await caches.open(cacheName);
  const wanted = new Set(copies.values());
  await Promise.all((await cache.keys()).filter(({ url }) => !wanted.has(url)).map((request) => cache.delete(request)));
}
