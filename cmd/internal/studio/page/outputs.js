// What the writer takes away: the rulebook, the EPUB, and the zips.
import { askAside } from "./compiler.js";
import { busy, make } from "./elements.js";

/** @typedef {import("./book.js").Book} Book */

/**
 * @param {Book} book
 * @param {string} what "rulebook", "EPUB", "site", "data" or "sources"
 * @param {boolean} secrets asks for the game master's copy
 */
async function build(book, what, secrets = false) {
  const [[name, bytes]] = (await busy(`Making the ${what}…`, () => askAside(book, "download", { text: what, secrets }))).files;
  const type = { rulebook: "text/html", EPUB: "application/epub+zip" }[what] ?? "application/zip";
  return { name, href: URL.createObjectURL(new Blob([bytes ?? ""], { type })) };
}

/**
 * @param {Book} book
 * @param {string} what
 * @param {boolean} secrets
 */
export async function downloadOutput(book, what, secrets = false) {
  const downloaded = Date.now();
  const { name, href } = await build(book, what, secrets);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (what === "sources") await book.amend({ downloaded });
}

/** @param {Book} book */
export async function tryRulebook(book) {
  // Only the click itself may open a tab.
  const tab = open();
  if (!tab) throw new Error("The browser would not open a tab. Download the rulebook, and open that file.");
  tab.document.body.textContent = "Making the rulebook…";
  try {
    tab.location.replace((await build(book, "rulebook")).href);
  } catch (error) {
    tab.close();
    throw error;
  }
}
