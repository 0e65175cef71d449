// Keeps a copy of the site's files, and answers from it. The build puts FILES and
// PICTURES before this script: each file's path, then "?" and its checksum. A copy
// is kept under that whole name, so a new build fetches only what has changed,
// the old build stays whole until the new one is, and an interrupted download
// goes on where it stopped. A page that is open when a new build arrives keeps
// the files of its own until it closes, since the two do not fit together.
//
// The text comes first, and then the smallest size of each picture. A larger size is kept once the reader has seen it.
/* global FILES, PICTURES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const cacheName = "rulewright:" + scope;

/** The bytes that may be fetched unasked, by a reader who saves data and by any other. */
const FRUGAL_ALLOWANCE = 500_000, ALLOWANCE = 20_000_000;
/** A page puts this in the cache when its reader allows more. */
const CONSENT = scope + "?consent";
/** The milliseconds after which a picture that is on its way gives place to a smaller size that is here. */
const PATIENCE = 4000;

/**
 * Returns the address of each file's copy, by its path.
 * @param {string[]} files
 */
const copiesOf = (files) => new Map(files.map((file) => {
  const split = file.lastIndexOf("?");
  const path = file.slice(0, split);
  return [path, scope + path.split("/").map(encodeURIComponent).join("/") + file.slice(split)];
}));

// @ts-expect-error The build declares them. Each picture has its sizes, the smallest first.
const [textFiles, pictureFiles] = /** @type {[string[], string[][]]} */ ([FILES, PICTURES]);
const files = [...textFiles, ...pictureFiles.flat()];
const copies = copiesOf(files);
const text = [...copiesOf(textFiles).values()];
const pictures = pictureFiles.map((sizes) => [...copiesOf(sizes).values()]);
const smallPictures = pictures.map(([smallest]) => smallest);
const sizesOf = new Map(pictures.flatMap((sizes) => sizes.map((copy) => [copy, sizes])));

// A new edition arrives in silence, since the old one is ready meanwhile.
worker.addEventListener("install", (event) => event.waitUntil(fill(!worker.registration.active, false).then(() => worker.skipWaiting())));
// Every page asks for this, since the browser or the reader may have emptied the cache. Pages are told of a failure.
worker.addEventListener("message", (event) => event.waitUntil(fill(true, true).then(dropClosedEditions, () => {})));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { method, url, mode } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = pathOf(url);
  const copy = copies.get(path) ?? "";
  // A picture's name has its checksum, so it is the same in every edition.
  if (sizesOf.has(copy)) event.respondWith(picture(copy, event));
  else if (mode === "navigate") event.respondWith(pageAt(path, event.request));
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

/**
 * Gives a picture at the size that is asked for or, with a poor signal or none, at the largest that is here.
 * @param {string} copy
 * @param {FetchEvent} event
 */
async function picture(copy, event) {
  const [kept, sizes] = [await cached(copy), sizesOf.get(copy) ?? []];
  if (kept) return kept;
  const cache = await caches.open(cacheName);
  const arriving = fetchWhole(copy);
  // A full disk keeps nothing, and the picture is shown all the same.
  event.waitUntil(arriving.then((response) => cache.put(copy, response.clone())).catch(() => {}));
  const other = (await Promise.all(sizes.map((size) => cache.match(size)))).filter(Boolean).pop();
  if (!other) return arriving.catch(() => fetch(event.request));
  // The whole picture is asked for only to zoom into, and a smaller one is on the screen meanwhile.
  const late = new Promise((resolve) => copy !== sizes.at(-1) && setTimeout(resolve, PATIENCE, other));
  return Promise.race([arriving.catch(() => other), late]);
}

/** @type {Promise<void>} */
let filling = Promise.resolve();

/**
 * Fetches what the cache lacks of the text and then of the pictures, as far as the reader allows. It fails unless it then has the text.
 * @param {boolean} tells whether pages hear how it goes
 * @param {boolean} withPictures
 */
function fill(tells, withPictures) {
  return (filling = filling.catch(() => {}).then(() => download(tells, withPictures)));
}

/** @param {string[]} files */
const bytesOf = (files) => files.reduce((sum, copy) => sum + parseInt(copy.slice(copy.lastIndexOf("?") + 1), 36), 0);

/**
 * @param {boolean} tells
 * @param {boolean} withPictures
 */
async function download(tells, withPictures) {
  const cache = await caches.open(cacheName);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const [missingText, missingPictures] = [text, smallPictures].map((files) => files.filter((copy) => !kept.has(copy)));
  const total = text.length + smallPictures.length;
  const progress = { saved: total - missingText.length - missingPictures.length, total, failed: false };
  const saves = /** @type {{connection?: {saveData?: boolean}}} */ (navigator).connection?.saveData;
  const allowance = kept.has(CONSENT) ? Infinity : saves ? FRUGAL_ALLOWANCE : ALLOWANCE;
  if (bytesOf(missingText) > allowance) {
    await tell({ ...progress, asks: { bytes: bytesOf([...missingText, ...missingPictures]), hasText: false } });
    throw new Error("the reader has not allowed so much");
  }
  const report = tells ? tell : async () => {};
  await fetchAll(missingText, cache, progress, report);
  if (!withPictures || missingPictures.length === 0) return report(progress);
  if (bytesOf([...text, ...missingPictures]) > allowance && bytesOf(missingPictures) > FRUGAL_ALLOWANCE) {
    return tell({ ...progress, asks: { bytes: bytesOf(missingPictures), hasText: true } });
  }
  await fetchAll(missingPictures, cache, progress, report);
  return report(progress);
}

/**
 * @param {string[]} files
 * @param {Cache} cache
 * @param {OfflineProgress} progress
 * @param {typeof tell} report
 */
async function fetchAll(files, cache, progress, report) {
  const queue = files.values();
  const step = Math.ceil(progress.total / 50);
  const outcomes = await Promise.allSettled(Array.from({ length: 8 }, async () => {
    for (const copy of queue) {
      await cache.put(copy, await fetchWhole(copy));
      if (++progress.saved % step === 0 && progress.saved < progress.total) await report({ ...progress });
    }
  }));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (!failure) return;
  await report({ ...progress, failed: true });
  throw failure.reason;
}

/** @param {OfflineProgress} progress */
async function tell(progress) {
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(scope)) page.postMessage(progress);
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
  const wanted = new Set([EDITIONS, CONSENT, ...all.flatMap((edition) => [...copiesOf(edition.files).values()])]);
  await Promise.all((await cache.keys()).filter(({ url }) => !wanted.has(url)).map((request) => cache.delete(request)));
}
