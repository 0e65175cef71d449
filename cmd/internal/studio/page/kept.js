// "Deleted and replaced": files as they were, and the way back for them.
import { go } from "./address.js";
import { isChapter, isHidden, isPicture } from "./book.js";
import { askWhich, button, byId, make, named, notify, when } from "./elements.js";
import { listKept, same } from "./storage.js";

/** @typedef {import("./book.js").Book} Book */

/** @param {Book} book */
export async function showKept(book) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("kept"));
  await book.save();
  const rows = (await listKept(book.listing.id)).map(({ what, when: time, files }) => {
    const restore = () => {
      dialog.close();
      return bringBack(book, what, files);
    };
    return make("li", {}, make("span", {}, what, make("small", {}, when(time))), button("Bring back", restore));
  });
  byId("kept-list").replaceChildren(...(rows.length ? rows : [make("li", {}, "Nothing has been deleted or replaced.")]));
  dialog.showModal();
}

/**
 * Puts files back as they were. It asks before it replaces or removes any that the book has now.
 * @param {Book} book
 * @param {string} what
 * @param {Studio.Changes} files
 */
export async function bringBack(book, what, files) {
  const newer = [...files.keys()].filter((name) => !isHidden(name) && book.files.has(name) && !same(book.files.get(name), files.get(name)));
  if (newer.length) {
    const choices = newer.some((name) => files.get(name) && canStandTwice(name)) ? ["Replace", "Keep both"] : ["Replace"];
    const detail = `The book has ${named(newer)}, with something newer. What is replaced stays under “Deleted and replaced”.`;
    const choice = await askWhich("Replace what is there now?", detail, ...choices);
    if (!choice) return;
    if (choice === "Keep both") files = beside(book, files);
  }
  const undo = book.change(files, `What stood in the place of: ${what}`);
  const [[name, bytes]] = files;
  if (files.size === 1 && bytes && isChapter(name)) go({ file: name });
  notify(`Brought back: ${what}.`, { undo });
}

/** @param {string} name */
const canStandTwice = (name) => isChapter(name) || isPicture(name);

/**
 * Returns the changes that add the chapters and pictures among some files, and touch none that the book has.
 * @param {Book} book
 * @param {Studio.Changes} files
 */
function beside(book, files) {
  /** @type {Studio.Changes} */
  const added = new Map();
  for (const [name, bytes] of files) if (bytes && canStandTwice(name)) added.set(book.freeName(name, bytes, added), bytes);
  return added;
}
