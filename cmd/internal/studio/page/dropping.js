// What becomes of files or a folder that are dropped anywhere on the page.
import { addFiles, canAdd } from "./adding.js";
import { isPicture } from "./book.js";
import { takeDraft } from "./draft.js";
import { askWhich, reporting } from "./elements.js";
import { walkDropped, walkReal } from "./folder.js";
import { isZip, openFiles, openFolder, readManuscript } from "./home.js";

/** @typedef {import("./book.js").Book} Book */

/** @param {() => Book | undefined} openBook */
export function takeDrops(openBook) {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  // It comes before the editor, which would type out a file's text. That gets only pictures, to put where they fall.
  addEventListener("drop", reporting((/** @type {DragEvent} */ event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    const onText = event.target instanceof Element && event.target.closest(".cm-content");
    if (!event.dataTransfer || !files.length || (onText && files.every(({ name }) => isPicture(name)))) return;
    event.preventDefault();
    event.stopPropagation();
    return drop(event.dataTransfer, files, openBook());
  }), { capture: true });
}

/**
 * @param {DataTransfer} dropped
 * @param {File[]} files
 * @param {Book} [book]
 */
async function drop(dropped, files, book) {
  const item = [...dropped.items].find(({ kind }) => kind === "file");
  const entry = item?.webkitGetAsEntry();
  if (entry?.isDirectory) {
    // Chromium lets a page that is a file read a handle, but not an entry. The others have only entries.
    const handle = await item?.getAsFileSystemHandle?.();
    return openFolder(entry.name, handle ? walkReal(handle) : walkDropped(/** @type {FileSystemDirectoryEntry} */ (entry)));
  }
  const manuscript = files.find((file) => !canAdd(file));
  if (book && !manuscript) return addFiles(book, files);
  if (!book || !manuscript || isZip(manuscript.name)) return openFiles(files);
  const choice = await askWhich(`What is ${manuscript.name}?`, `${book.listing.title} is open.`, "Its next draft", "Another book");
  if (choice === "Another book") return openFiles(files);
  if (choice) return takeDraft(book, await readManuscript(files));
}
