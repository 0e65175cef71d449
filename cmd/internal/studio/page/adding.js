// Pictures and chapters that are added to the open book.
import { address, go } from "./address.js";
import { isChapter, isPicture } from "./book.js";
import { askToChange } from "./compiler.js";
import { askWhich, named, notify } from "./elements.js";
import { readAll } from "./folder.js";

/** @typedef {import("./book.js").Book} Book */

/** @param {File} file */
export const canAdd = ({ name }) => isPicture(name) || isChapter(name);

/**
 * Adds files, opens the last chapter among them, and returns the names of the pictures.
 * @param {Book} book
 * @param {File[]} files
 */
export async function addFiles(book, files) {
  const stranger = files.find((file) => !canAdd(file));
  if (stranger) throw new Error(`${stranger.name} is no picture or .md file. For a manuscript, see “Open the next draft”.`);
  /** @type {Added[]} */
  const added = [];
  for (const file of files) {
    const [[, bytes]] = await readAll([["file", file]]);
    const asPicture = "images/" + file.name.replace(/[^\p{L}\p{M}\p{N}.]+/gu, "-").replace(/^\./, "picture.");
    added.push(...await addFile(book, isPicture(file.name) ? asPicture : file.name, bytes));
  }
  if (!added.length) return [];
  const [from, names] = [address().file, added.map(({ name }) => name)];
  const chapter = names.findLast(isChapter);
  if (chapter) go({ file: chapter, pane: "write" });
  const undo = () => {
    if (chapter === address().file) go({ file: from });
    for (const one of added.toReversed()) one.undo();
  };
  const [replaced, fresh] = [added.filter(({ replaces }) => replaces), added.filter(({ replaces }) => !replaces)];
  const news = replaced.map(({ replaces }) => `Replaced ${replaces}.`);
  if (fresh.length) news.unshift(`Added ${named(fresh.map(({ name }) => name))}.`);
  notify(news.join(" "), { undo });
  return names.filter(isPicture);
}

/** @typedef {{name: string, replaces?: string, undo: () => void}} Added */

/**
 * Adds a file under a free name, or, if the writer agrees, in place of what it corrects.
 * @param {Book} book
 * @param {string} wanted
 * @param {Studio.Bytes} bytes
 * @returns {Promise<Added[]>} none if the writer thinks better of it
 */
async function addFile(book, wanted, bytes) {
  const name = book.freeName(wanted, bytes);
  const file = new Map([[name, bytes]]);
  // A book that cannot be read has nothing to replace, and its problems say why.
  const compare = () => askToChange(book, "receive", { file: name, text: wanted }, file).catch(() => null);
  const correction = isChapter(name) && !book.files.has(name) && (await compare())?.value;
  if (correction) {
    const { replaces, secret } = correction;
    const warning = secret ? "\nThe book’s is secret. Players will see the new one, unless that is marked secret too." : "";
    const detail = `The book has that already, and ${wanted} may be a newer version of it.${warning}`;
    const choice = await askWhich(`Replace ${replaces}?`, detail, "Keep both", "Replace");
    if (!choice) return [];
    const reply = choice === "Replace" ? await compare() : null; // the book may have changed while the question stood
    if (reply?.value) return [{ name: reply.value.file, replaces, undo: book.change(reply.files, `What ${wanted} replaced`) }];
  }
  return [{ name, undo: book.change(file) }];
}
