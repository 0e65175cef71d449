// Where the studio starts. It shows the first screen, or the book that the address names.
import { address, go } from "./address.js";
import { Book } from "./book.js";
import { compiler } from "./compiler.js";
import { Desk } from "./desk.js";
import { takeDrops } from "./dropping.js";
import { byId, notify, reporting, sentence } from "./elements.js";
import { startHelp } from "./help.js";
import { showBooks, startHome } from "./home.js";

/** @type {Desk | undefined} */
let desk;
/** @type {Map<string, Book>} the books that may have changes which are not stored yet */
const held = new Map();

async function route() {
  const id = address().book;
  if (desk?.book.listing.id !== id) {
    if (desk) byId("notices").replaceChildren();
    desk?.close();
    desk = undefined;
    for (const [other, book] of held) if (book.saved && other !== id) held.delete(other);
    const book = id ? held.get(id) ?? (await Book.open(id)) : null;
    if (desk || id !== address().book) return;
    if (book) held.set(id, (desk = new Desk(book)).book);
    else if (id) notify("This browser does not have that book. If you downloaded its sources, open the zip.", { failure: true });
  }
  byId("home").hidden = Boolean(desk);
  byId("desk").hidden = !desk;
  if (desk) return desk.show();
  document.title = "Rulewright Studio";
  await showBooks();
}

startHome((book, pane = "write") => {
  held.set(book.listing.id, book);
  go({ book: book.listing.id, file: "", pane });
});
takeDrops(() => desk?.book);
startHelp();
addEventListener("hashchange", reporting(route));
addEventListener("beforeunload", (event) => [...held.values()].some((book) => book.trouble && !book.saved) && event.preventDefault());
reporting(route)();
compiler.start().then(() => performance.mark("ready"), (error) => {
  notify(`The studio needs a newer browser, with WebAssembly turned on. ${sentence(error)}`, { failure: true });
}).finally(() => byId("loading").remove());
byId("licences").parentElement?.addEventListener("toggle", () => {
  byId("licences").append(/** @type {HTMLTemplateElement} */ (byId("licence-texts")).content);
});
