// The books that this browser keeps, in IndexedDB.
import { openDB } from "idb";

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opened;

/** No file has a number for its name. */
const MANUSCRIPT = 0;

function database() {
  return (opened ??= openDB("rulewright-studio", 1, {
    upgrade(made) {
      made.createObjectStore("books", { keyPath: "id" });
      made.createObjectStore("files"); // by [book, name], and [book, MANUSCRIPT]
      made.createObjectStore("kept", { keyPath: ["book", "id"] });
    },
    terminated: () => (opened = undefined),
  }));
}

/** Tells the other tabs the id of each book that changes. */
export const news = new BroadcastChannel("rulewright-studio");

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * @param {Studio.Bytes | null | undefined} a
 * @param {Studio.Bytes | null | undefined} b
 */
export const same = (a, b) => (a && b ? a.length === b.length && a.every((byte, i) => byte === b[i]) : !a && !b);

/** @param {string} book */
const keysOf = (book) => IDBKeyRange.bound([book], [book, []]);

/** @returns {Promise<Studio.Listing[]>} the last changed first */
export async function listBooks() {
  return (await (await database()).getAll("books")).sort((a, b) => b.changed - a.changed);
}

/**
 * Returns a book's listing, and the files whose versions are not the known ones.
 * @param {string} id
 * @param {Map<string, string>} known
 */
export async function readBook(id, known) {
  const transaction = (await database()).transaction(["books", "files"]);
  /** @type {Studio.Listing | undefined} */
  const listing = await transaction.objectStore("books").get(id);
  const names = [...new Set([...known.keys(), ...(listing?.versions.keys() ?? [])])]
    .filter((name) => listing && listing.versions.get(name) !== known.get(name));
  const contents = await Promise.all(names.map((name) => transaction.objectStore("files").get([id, name])));
  return { listing, changes: /** @type {Studio.Changes} */ (new Map(names.map((name, i) => [name, contents[i] ?? null]))) };
}

/**
 * Stores changes, all or none. It returns the names of those files that another tab has changed meanwhile, whose
 * texts are kept, and of those that another tab has removed.
 * @param {Studio.Listing} mine has the files' new versions
 * @param {Studio.Changes} changes
 * @param {Map<string, string>} known the versions that the changes started from
 * @param {Studio.Kept[]} kept
 */
export async function writeBook(mine, changes, known, kept) {
  const transaction = (await database()).transaction(["books", "files", "kept"], "readwrite");
  const files = transaction.objectStore("files");
  /** @type {Studio.Changes} */
  const theirs = new Map();
  /** @type {string[]} */
  const revived = [];
  const write = async () => {
    /** @type {Studio.Listing} */
    const listing = (await transaction.objectStore("books").get(mine.id)) ?? { ...mine, versions: new Map() };
    await Promise.all([...changes].map(async ([name, bytes]) => {
      const stored = listing.versions.get(name) === known.get(name) ? null : await files.get([mine.id, name]);
      if (stored && !same(stored, bytes)) theirs.set(name, stored);
      if (bytes && known.has(name) && !listing.versions.has(name)) revived.push(name);
      if (bytes) listing.versions.set(name, mine.versions.get(name) ?? "");
      else listing.versions.delete(name);
      await (bytes ? files.put(bytes, [mine.id, name]) : files.delete([mine.id, name]));
    }));
    const all = theirs.size ? [...kept, keep(mine.id, `${[...theirs.keys()].join(", ")}, as another tab had it`, theirs)] : kept;
    await Promise.all(all.map((one) => transaction.objectStore("kept").put(one)));
    await transaction.objectStore("books").put({ ...listing, changed: mine.changed, deleted: undefined });
  };
  await Promise.all([write(), transaction.done]);
  news.postMessage(mine.id);
  return { clashes: [...theirs.keys()], revived };
}

/**
 * @param {string} book
 * @param {string} what
 * @param {Studio.Changes} files
 * @returns {Studio.Kept}
 */
export const keep = (book, what, files) => ({ id: newId(), book, when: Date.now(), what, files });

/**
 * @param {string} book
 * @returns {Promise<Studio.Kept[]>} the newest first
 */
export async function listKept(book) {
  return (await (await database()).getAll("kept", keysOf(book))).sort((a, b) => b.when - a.when);
}

/**
 * Returns the manuscript that a book's chapters were last read from. It is none of the book's files, and may be missing.
 * @param {string} book
 * @returns {Promise<Studio.Manuscript | undefined>}
 */
export const storedManuscript = (book) => database().then((stores) => stores.get("files", [book, MANUSCRIPT])).catch(() => undefined);

/**
 * @param {string} book
 * @param {Studio.Manuscript | undefined} manuscript
 */
export const storeManuscript = async (book, manuscript) => (await database()).put("files", manuscript, [book, MANUSCRIPT]);

/**
 * @param {string} id
 * @param {Partial<Studio.Listing>} changes
 */
export async function amendListing(id, changes) {
  const { store, done } = (await database()).transaction("books", "readwrite");
  const listing = await store.get(id);
  await Promise.all([listing && store.put({ ...listing, ...changes }), done]);
  news.postMessage(id);
}

/** @param {string} id */
export async function eraseBook(id) {
  const transaction = (await database()).transaction(["books", "files", "kept"], "readwrite");
  const contents = ["files", "kept"].map((store) => transaction.objectStore(store).delete(keysOf(id)));
  await Promise.all([...contents, transaction.objectStore("books").delete(id), transaction.done]);
  news.postMessage(id);
}
