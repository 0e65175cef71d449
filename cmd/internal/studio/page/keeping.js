// Keeps the open book in step with other tabs and with its real folder, and tells the writer how safe it is.
import { byId, reporting, sentence, when } from "./elements.js";
import { agree } from "./folder.js";
import { news } from "./storage.js";

/** @typedef {import("./book.js").Book} Book */

/** In milliseconds: half an hour, and most of a day, so that the next evening's visit is reminded again. */
const [REMIND_AFTER, PUT_OFF_FOR] = [30 * 60_000, 18 * 3_600_000];
const VISIT_BEGAN = Date.now();

/** @param {Studio.Listing} listing */
export function describeSafety({ handle, downloaded, changed }) {
  if (handle) return `Kept in the folder “${handle.name}”.`;
  if (!downloaded) return "You have never downloaded its sources.";
  return `You last downloaded its sources on ${when(downloaded)}${changed > downloaded ? ", and it has changed since" : ""}.`;
}

/**
 * @param {Book} book
 * @param {AbortSignal} signal says that the book was closed
 */
export function keepSafe(book, signal) {
  const folder = book.listing.handle;
  let folderTrouble = "";
  let inFolder = folder ? -1 : Infinity; // the revision that the folder has
  let timer = 0;

  const show = () => {
    const trouble = book.trouble || folderTrouble;
    byId("saved").textContent = trouble ? "Not saved" : book.saved && inFolder >= book.revision ? "Saved" : "Saving…";
    byId("safety").textContent = describeSafety(book.listing);
    byId("may-clear").hidden = Boolean(folder);
    byId("unsafe").hidden = !trouble;
    byId("unsafe-text").textContent = book.trouble ? `${book.trouble} Your changes are not being kept: download the sources.` : trouble;
    byId("reconnect").hidden = !folderTrouble;
  };
  /** @param {boolean} whole */
  const visitFolder = async (whole) => {
    if (!folder) return;
    const revision = book.revision;
    try {
      if ((await folder.queryPermission({ mode: "readwrite" })) !== "granted") throw new Error("The browser needs your leave to use it.");
      await agree(book, folder, whole);
      [folderTrouble, inFolder] = ["", revision];
    } catch (error) {
      folderTrouble = `Your changes are kept in this browser, but not yet in the folder “${folder.name}”. ${sentence(error)}`;
    }
    if (!signal.aborted) show();
  };

  book.addEventListener("status", show, { signal });
  book.addEventListener("change", () => {
    show();
    clearTimeout(timer);
    timer = setTimeout(() => visitFolder(false), 400);
  }, { signal });
  news.addEventListener("message", ({ data }) => data === book.listing.id && book.refresh(), { signal });
  addEventListener("focus", () => book.refresh().then(() => visitFolder(true)), { signal });
  addEventListener("pagehide", () => book.leaveNote(), { signal });
  document.addEventListener("visibilitychange", () => book.leaveNote(), { signal });
  byId("reconnect").onclick = reporting(() => folder?.requestPermission({ mode: "readwrite" }).then(() => visitFolder(true)));
  if (folder) byId("reminder").hidden = true;
  else guardAgainstErasure(book, signal);
  show();
  visitFolder(true);
}

/**
 * Asks the browser not to erase its storage, and reminds a writer whose work is nowhere else: on a later visit, or after a while.
 * @param {Book} book
 * @param {AbortSignal} signal
 */
function guardAgainstErasure(book, signal) {
  navigator.storage?.persist?.().catch(() => {}); // whatever it answers, the writer can clear it too
  const isOnlyHere = () => book.listing.changed > (book.listing.downloaded ?? 0);
  // When the work began that has not been downloaded.
  let since = isOnlyHere() && book.listing.changed < VISIT_BEGAN ? 0 : Date.now();
  const show = () => {
    if (!isOnlyHere()) since = Date.now();
    const isDue = Date.now() - since > REMIND_AFTER && Date.now() - (book.listing.putOff ?? 0) > PUT_OFF_FOR;
    byId("reminder").hidden = !isDue || Boolean(book.trouble);
  };
  book.addEventListener("status", show, { signal });
  byId("remind-later").onclick = () => book.amend({ putOff: Date.now() });
  show();
}
