// The first screen: the ways in, and the books that this browser keeps.
import { Book, isPicture } from "./book.js";
import { askAside, compiler } from "./compiler.js";
import { askTitle, busy, button, byId, inputById, make, notify, onFiles, reporting, sentence, when } from "./elements.js";
import { MOST_BYTES, bytesOf, list, readAll, startAgreeing, walkReal } from "./folder.js";
import { describeSafety } from "./keeping.js";
import { amendListing, eraseBook, listBooks, newId, news } from "./storage.js";

/** The importer's limit. One byte more is all that it needs to refuse a file. */
const LONGEST_MANUSCRIPT = 128 << 20;

/** @param {string} name */
export const isZip = (name) => /\.zip$/i.test(name);

/** @type {(book: Book, pane?: string) => void} */
let enter;

/** @param {typeof enter} show is given each new book */
export function startHome(show) {
  enter = show;
  onFiles("open-file", openFiles);
  onFiles("folder-copy", (files) => {
    const name = files[0].webkitRelativePath.split("/")[0];
    return openFolder(name, files.map((file) => [file.webkitRelativePath.slice(name.length + 1), file]));
  });
  byId("open-folder").onclick = reporting(chooseFolder);
  for (const way of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-start]"))) {
    way.onclick = reporting(async () => {
      const text = await askTitle("What is your book called?", "Start writing", way.dataset.title);
      if (text) enter(create(await busy("Starting the book…", () => compiler.ask("start", { text, game: way.dataset.start }))));
    });
  }
  news.addEventListener("message", showBooks);
}

/**
 * @param {Studio.Reply<Studio.Arrival>} reply
 * @param {FileSystemDirectoryHandle} [handle]
 */
function create({ value: { folder, title, file }, files }, handle) {
  const book = new Book({ id: newId(), folder, title, file, handle });
  book.change(files);
  return book;
}

/** @param {Studio.Arrival} arrival */
const paneFor = ({ learnable }) => (learnable ? "kinds" : "write");

/**
 * Reads a manuscript or a zip, and the pictures that were chosen with it.
 * @param {File[]} files
 * @returns {Promise<Studio.Manuscript>}
 */
export async function readManuscript(files) {
  const [file = files[0], another] = files.filter((file) => !isPicture(file.name));
  if (another) throw new Error("Choose one manuscript at a time. To open several chapters, open their folder, or a zip of it.");
  const zipped = isZip(file.name);
  if (zipped && file.size > MOST_BYTES) throw new Error(`Cannot open ${file.name}: it is larger than the limit of ${MOST_BYTES >> 20} MB`);
  const given = await readAll(files.filter(({ name }) => isPicture(name)).map((picture) => [picture.name, picture]));
  return { file: file.name, given: given.set(file.name, await bytesOf(zipped ? file : file.slice(0, LONGEST_MANUSCRIPT + 1))) };
}

/**
 * Tells the writer what an import found, and what it had to guess.
 * @param {string} opening
 * @param {Studio.Arrival} arrival
 * @param {() => unknown} [undo]
 * @param {HTMLElement} [offer]
 */
export function report(opening, { contents, notes, changes }, undo, offer) {
  const summary = changes ? "What changed" : `${notes.length} ${notes.length === 1 ? "note" : "notes"} on how it was read`;
  const list = make("ul", {}, ...notes.map((note) => make("li", {}, note)));
  const more = make("details", {}, make("summary", {}, summary), make("div", { tabIndex: 0, innerHTML: changes }, list));
  notify(`${opening}: ${contents}.`, { undo, offer, more: changes || notes.length ? more : undefined });
}

/** @param {File[]} files */
export async function openFiles(files) {
  const game = inputById("game").value;
  const { file, given } = await readManuscript(files);
  const reply = await busy(`Reading ${file}…`, () => askAside(undefined, "open", { file, game }, given));
  const book = create(reply);
  if (!isZip(file)) book.keepManuscript({ file, given });
  enter(book, paneFor(reply.value));
  if (game !== "none" || isZip(file) || reply.value.learnable) return report(`Opened ${reply.value.title}`, reply.value);
  const offer = button("Choose the game", () => byId("choose-game").click());
  report(`Opened ${reply.value.title} with no game, and so with no entries`, reply.value, undefined, offer);
}

/**
 * @param {string} name
 * @param {import("./folder.js").Walk} walk
 * @param {FileSystemDirectoryHandle} [handle]
 */
export async function openFolder(name, walk, handle) {
  const game = inputById("game").value;
  await busy(`Reading ${name}…`, async () => {
    /** @type {Set<string>} */
    const stores = new Set();
    const found = await list(walk, handle ? undefined : stores); // a real folder keeps its own
    const read = await readAll(found);
    const reply = await askAside(undefined, "adopt", { file: name, game, paths: [...stores] }, read);
    const book = create(reply, handle);
    if (handle) startAgreeing(book, found, read);
    enter(book, paneFor(reply.value));
    report(handle ? `Working in the folder “${name}”` : `Opened a copy of the folder “${name}”`, reply.value);
  });
}

async function chooseFolder() {
  if (!window.showDirectoryPicker) return byId("folder-copy").click();
  const handle = await window.showDirectoryPicker({ mode: "readwrite" }).catch((error) => {
    if (error.name !== "AbortError") throw error;
  });
  if (!handle) return;
  for (const listing of await listBooks()) {
    const known = !listing.deleted && (await listing.handle?.isSameEntry(handle)) && (await Book.open(listing.id));
    if (known) return enter(known);
  }
  await openFolder(handle.name, walkReal(handle), handle);
}

export async function showBooks() {
  if (byId("home").hidden) return;
  const books = await listBooks().catch((error) => {
    notify(`This browser will not keep your books, so download the sources before you leave. ${sentence(error)}`, { failure: true });
    return [];
  });
  const [kept, deleted] = [books.filter((book) => !book.deleted), books.filter((book) => book.deleted)];
  byId("your-books").hidden = !books.length;
  byId("deleted").hidden = !deleted.length;
  byId("books").replaceChildren(...kept.map((book) => {
    const remove = async () => {
      await setDeleted(book, Date.now());
      notify(`Deleted ${book.title}${book.handle ? " from this list. Its folder is as it was" : ""}.`, { undo: () => setDeleted(book) });
    };
    const about = make("small", {}, `Changed on ${when(book.changed)}. ${describeSafety(book)}`);
    return make("li", {}, make("span", {}, make("a", { href: "#book=" + book.id }, book.title), about), button("Delete", remove));
  }));
  byId("deleted-books").replaceChildren(...deleted.map((book) => {
    const erase = () => confirm(`Erase ${book.title} from this browser? This cannot be undone.`) && eraseBook(book.id).then(showBooks);
    return make("li", {}, make("span", {}, book.title), button("Bring back", () => setDeleted(book)), button("Erase", erase));
  }));
}

/**
 * @param {Studio.Listing} book
 * @param {number} [deleted]
 */
const setDeleted = (book, deleted) => amendListing(book.id, { deleted }).then(showBooks);
