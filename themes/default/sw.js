// Keeps a copy of every file of the site, and answers from it. The build puts
// FILES before this script: each file's path, then "?" and its checksum. A copy
// is kept under that whole name, so a new build fetches only what has changed,
// the old build stays whole until the new one is, and an interrupted download
// goes on where it stopped. A page that is open when a new build arrives keeps
// the files of its own until it closes, since the two do not fit together.
/* global FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const cacheName = "rulewright:" + scope;

/**
 * Returns the address of each file's copy, by its path.
 * @param {string[]} files
 */
const copiesOf = (files) => new Map(files.map((file) => {
  const split = file.lastIndexOf("?");
  const path = file.slice(0, split);
  return [path, scope + path.split("/").map(encodeURIComponent).join("/") + file.slice(split)];
}));

// @ts-expect-error The build declares it.
const files = /** @type {string[]} */ (FILES);
const copies = copiesOf(files);

// A new edition arrives in silence, since the old one is ready meanwhile.
worker.addEventListener("install", (event) => event.waitUntil(fill(!worker.registration.active).then(() => worker.skipWaiting())));
// Every page asks for this, since the browser or the reader may have emptied the cache. Pages are told of a failure.
worker.addEventListener("message", (event) => event.waitUntil(fill(true).then(dropClosedEditions, () => {})));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { method, url, mode } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = pathOf(url);
  if (mode === "navigate") event.respondWith(pageAt(path, event.request));
  else event.respondWith(fileFor(event.clientId, path, event.request));
});

/** @param {string} address */
function pathOf(address) {
  const path = address.slice(scope.length).split(/[?#]/)[0];
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** @param {string | undefined} copy */
const cached = async (copy) => (copy ? caches.match(copy, { cacheName }) : undefined);

/**
 * An address that neither the book nor its host has a page for leads to one that says so.
 * @param {string} path
 * @param {Request} request
 */
async function pageAt(path, request) {
  // Some hosts drop ".html" from addresses.
  const copy = copies.get(path) ?? copies.get(path + ".html") ?? copies.get(path + "index.html");
  if (copy) return (await cached(copy)) ?? fetch(request);
  const response = await fetch(request).catch(() => undefined);
  return response && response.status !== 404 ? response : Response.redirect(`${scope}index.html?no-page=${encodeURIComponent(path)}`);
}

/**
 * Gives a page the file of the edition that it was opened with.
 * @param {string} page
 * @param {string} path
 * @param {Request} request
 */
async function fileFor(page, path, request) {
  const earlier = (await editions()).find(({ pages }) => pages?.includes(page));
  const copy = (earlier ? copiesOf(earlier.files.filter((file) => file.startsWith(path + "?"))) : copies).get(path);
  const response = (await cached(copy)) ?? (earlier && copy ? await fetchWhole(copy) : undefined);
  if (!response) return fetch(request);
  // Or else the browser would hand it from its memory to a page of another edition.
  const headers = new Headers(response.headers);
  headers.set("Cache-Control", "no-store");
  return new Response(response.body, { headers });
}

/** @type {Promise<void> | undefined} */
let filling;

/**
 * Fetches the copies that the cache lacks, and fails unless it then has all.
 * @param {boolean} tells whether pages hear how it goes
 */
function fill(tells) {
  return (filling ??= download(tells ? tell : async () => {}).finally(() => (filling = undefined)));
}

/** @param {typeof tell} report */
async function download(report) {
  const cache = await caches.open(cacheName);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = [...copies.values()].filter((copy) => !kept.has(copy));
  const queue = missing.values();
  const step = Math.ceil(copies.size / 50);
  let saved = copies.size - missing.length;
  const outcomes = await Promise.allSettled(Array.from({ length: 8 }, async () => {
    for (const copy of queue) {
      await cache.put(copy, await fetchWhole(copy));
      if (++saved % step === 0 && saved < copies.size) await report(saved, false);
    }
  }));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  await report(saved, failure !== undefined);
  if (failure) throw failure.reason;
}

/**
 * @param {number} saved
 * @param {boolean} failed
 */
async function tell(saved, failed) {
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(scope)) page.postMessage({ saved, total: copies.size, failed });
  }
}

/**
 * Refuses other bytes than the build's: a network's login page, a file cut short, or one of another edition.
 * @param {string} copy
 */
async function fetchWhole(copy) {
  const response = await fetch(copy, { cache: "no-store" });
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!response.ok || !copy.endsWith("?" + checksum(bytes))) throw new Error(`${copy} is not the file that was built`);
  // A response that followed a redirect may not answer a navigation, but its body may.
  return new Response(bytes, { headers: response.headers });
}

const CRC_TABLE = new Int32Array(256).map((_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/**
 * The length and the CRC-32, as in the build's offline.go.
 * @param {Uint8Array} bytes
 */
function checksum(bytes) {
  let crc = -1;
  for (const byte of bytes) crc = CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8);
  return `${bytes.length.toString(36)}-${(~crc >>> 0).toString(36)}`;
}

/** @typedef {{files: string[], pages?: string[]}} Edition has, if it is an earlier one, the ids of the pages that still show it */

/** The cache holds the editions under this address, since the browser may stop a worker at any time. */
const EDITIONS = scope + "?editions";

/** @type {Promise<Edition[]> | undefined} */
let knownEditions;
/** @type {() => Promise<Edition[]>} */
const editions = () => (knownEditions ??= cached(EDITIONS).then((response) => response?.json() ?? []));

const openPages = async () => (await worker.clients.matchAll({ includeUncontrolled: true })).map(({ id }) => id);

/** Leaves the pages that are open to the edition that was the latest until now. */
async function takeOver() {
  const earlier = await editions();
  if (earlier.length === 0) {
    // With no record of it, that edition is the oldest copy of each file.
    const kept = await (await caches.open(cacheName)).keys();
    earlier.push({ files: kept.map(({ url }) => pathOf(url) + url.slice(url.lastIndexOf("?"))).reverse() });
  }
  const pages = (await openPages()).filter((id) => !earlier.some((edition) => edition.pages?.includes(id)));
  await keepOnly(earlier.map((edition) => ({ pages, ...edition })));
  await worker.clients.claim();
}

async function dropClosedEditions() {
  const [all, open] = [await editions(), await openPages()];
  const earlier = all.filter(({ pages }) => pages?.some((id) => open.includes(id)));
  // While the next edition arrives, its files are in the cache too.
  const isBusy = worker.registration.installing ?? worker.registration.waiting;
  if (!isBusy && earlier.length !== all.length - 1) await keepOnly(earlier);
}

/**
 * Deletes every copy but those of this edition and some earlier ones.
 * @param {Edition[]} earlier
 */
async function keepOnly(earlier) {
  const all = [...earlier, { files }];
  knownEditions = Promise.resolve(all);
  const cache = await caches.open(cacheName);
  await cache.put(EDITIONS, new Response(JSON.stringify(all)));
  const wanted = new Set([EDITIONS, ...all.flatMap((edition) => [...copiesOf(edition.files).values()])]);
  await Promise.all((await cache.keys()).filter(({ url }) => !wanted.has(url)).map((request) => cache.delete(request)));
}
