// Folders: reading one that is dropped or chosen, and keeping a real one in step with its book.
import { notify } from "./elements.js";
import { same } from "./storage.js";

// The limits of a zip, in archive.go.
export const MOST_BYTES = 256 << 20;
const MOST_FILES = 50_000;

/** See LeftOut in archive.go. A folder's dist is the commands' output. */
const LEFT_OUT = new RegExp(`^dist(?:/|$)|${document.body.dataset.leftOut}`);

/**
 * A folder's files, by path. What is left out may come with no file, so that nothing in it need be read.
 * @typedef {AsyncIterable<[string, File | null]> | Iterable<[string, File]>} Walk
 */

/**
 * @param {Walk} walk
 * @param {Set<string>} [stores] is given the name of each tool's store that is left out
 */
export async function list(walk, stores) {
  /** @type {Map<string, File>} */
  const files = new Map();
  let size = 0;
  for await (const [path, file] of walk) {
    const [leftOut, store] = LEFT_OUT.exec(path) ?? [];
    if (store) stores?.add(store);
    if (leftOut || !file) continue;
    if ((size += file.size) > MOST_BYTES || files.set(path, file).size > MOST_FILES) {
      throw new Error(`That is more than the limit of ${MOST_BYTES >> 20} MB or ${MOST_FILES} files.`);
    }
  }
  return files;
}

/** @param {Blob} file */
export const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/**
 * @param {Walk} walk
 * @returns {Promise<Studio.Files>}
 */
export async function readAll(walk) {
  const files = new Map();
  for (const [path, file] of await list(walk)) files.set(path, await bytesOf(file));
  return files;
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @returns {AsyncIterable<[string, File | null]>}
 */
export async function* walkDropped(folder, above = "") {
  const reader = folder.createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return;
    for (const entry of entries) {
      const path = above + entry.name;
      if (LEFT_OUT.test(path)) yield [path, null];
      else if (entry.isDirectory) yield* walkDropped(/** @type {FileSystemDirectoryEntry} */ (entry), path + "/");
      else yield [path, await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))];
    }
  }
}

/**
 * @param {FileSystemDirectoryHandle} folder
 * @returns {AsyncIterable<[string, File | null]>}
 */
export async function* walkReal(folder, above = "") {
  for await (const entry of folder.values()) {
    const path = above + entry.name;
    if (LEFT_OUT.test(path)) yield [path, null];
    else if (entry.kind === "directory") yield* walkReal(entry, path + "/");
    else yield [path, await entry.getFile()];
  }
}

/**
 * @param {FileSystemDirectoryHandle} folder
 * @param {string} path
 * @param {boolean} create the folders on the way
 */
async function parentOf(folder, path, create) {
  const parts = path.split("/");
  const name = parts.pop() ?? "";
  for (const part of parts) folder = await folder.getDirectoryHandle(part, { create });
  return { parent: folder, name };
}

/**
 * @param {FileSystemDirectoryHandle} folder
 * @param {string} path
 */
async function readReal(folder, path) {
  try {
    const { parent, name } = await parentOf(folder, path, false);
    return await (await parent.getFileHandle(name)).getFile();
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
    throw error;
  }
}

/**
 * @param {FileSystemDirectoryHandle} folder
 * @param {string} path
 * @param {Studio.Bytes} [bytes] none removes the file
 */
async function writeReal(folder, path, bytes) {
  const { parent, name } = await parentOf(folder, path, true);
  if (!bytes) return void (await parent.removeEntry(name));
  const handle = await parent.getFileHandle(name, { create: true });
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
  return handle.getFile();
}

/** @param {File} [file] */
const stampOf = (file) => (file ? `${file.lastModified}:${file.size}` : "");

/**
 * Notes which files of a new book are as they were read from its real folder, so that a first edit is not taken for a clash.
 * @param {import("./book.js").Book} book
 * @param {Map<string, File>} found
 * @param {Studio.Files} read
 */
export function startAgreeing(book, found, read) {
  const agreed = new Map();
  for (const [path, file] of found) {
    if (same(read.get(path), book.files.get(path))) agreed.set(path, { stamp: stampOf(file), version: book.listing.versions.get(path) });
  }
  book.amend({ agreed });
}

/**
 * Writes a book's changes to its real folder, and takes in the folder's. A file that has changed there is never overwritten.
 * @param {import("./book.js").Book} book
 * @param {FileSystemDirectoryHandle} folder
 * @param {boolean} whole says to look at every file there, and not only at those that have changed here
 */
export function agree(book, folder, whole) {
  return navigator.locks.request("rulewright-studio:" + book.listing.id, async () => {
    await book.refresh();
    const agreed = new Map(book.listing.agreed);
    const there = whole ? await list(walkReal(folder)) : new Map();
    /** @param {string} path */
    const changedHere = (path) => book.listing.versions.get(path) !== agreed.get(path)?.version;
    // Files that are gone come last, so that a renamed one is always in the folder under one of its names.
    const paths = [...new Set([...book.files.keys(), ...there.keys(), ...agreed.keys()])].filter((path) => whole || changedHere(path));
    try {
      for (const path of paths) {
        let file = there.get(path) ?? (await readReal(folder, path));
        // What is being written here goes on, even if its file has gone from there.
        const changedThere = stampOf(file) !== (agreed.get(path)?.stamp ?? "") && (file || !changedHere(path));
        const theirs = changedThere && file ? await bytesOf(file) : null;
        if (changedThere && !same(theirs, book.files.get(path))) {
          const clash = changedHere(path);
          book.change(new Map([[path, theirs]]), clash || !theirs ? `${path}, before another program changed it` : undefined);
          if (clash) notify(`Another program changed ${path} too. Your text is kept under “Deleted and replaced”.`);
        }
        const [version, mine] = [book.listing.versions.get(path), book.files.get(path)];
        if (!changedThere && changedHere(path) && (file || mine)) file = await writeReal(folder, path, mine);
        if (file) agreed.set(path, { stamp: stampOf(file), version });
        else agreed.delete(path);
      }
    } finally {
      await book.amend({ agreed });
    }
  });
}
