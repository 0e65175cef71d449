// Where sheets are kept. A sheet is a query, alike in storage and in a link:
// the word of each choice, each typed number and tracker, and a STAR for each starred entry.
import { SINGLE, rootAddress } from "./address.js";
import { BOOK } from "./book.js";
import { t } from "./language.js";
import { recall, recallInTab, remember, rememberChoice } from "./memory.js";
import { recordStep } from "./steps.js";

/** No choice, number or tracker has a hyphen in its name. */
export const STAR = "my-star";
export const NAME = "my-name";

/**
 * @typedef {object} Sheet
 * @property {View} view
 * @property {() => string} id of its character
 * @property {() => URLSearchParams} read returns a fresh copy
 * @property {(state: URLSearchParams) => void} write
 * @property {(part: string) => string | undefined} recall reads something that is kept beside the view's characters
 * @property {(part: string, value: string) => void} remember
 */

/**
 * Returns the key of a view's first character. Each other is under that key, "#" and its id.
 * @param {View} view
 */
export const firstKey = (view) => keyOf(storedTitle(), view);

/**
 * The end of the current character's key: this tab's own, or else the one that any tab showed last.
 * @param {View} view
 */
export const currentId = (view) => recallInTab(firstKey(view) + CURRENT) ?? recall(firstKey(view) + CURRENT) ?? "";
export const CURRENT = "#current";

/**
 * The sheet of one of the reader's own characters.
 * @param {View} view
 * @param {string} [id] is, if left out, that of whoever is current at each use
 * @returns {Sheet}
 */
export function ownSheet(view, id) {
  const whose = () => id ?? currentId(view);
  const key = () => firstKey(view) + whose();
  return {
    view,
    id: whose,
    recall: (part) => recall(firstKey(view) + part),
    remember: (part, value) => remember(firstKey(view) + part, value),
    read: () => parseSheet(recall(key())),
    write(state) {
      rememberChoice(key(), String(state));
      markBook();
      askToPersist();
    },
  };
}

/**
 * Says whose a sheet is.
 * @param {Sheet} sheet
 */
export function titleOf(sheet) {
  const name = sheet.read().get(NAME);
  return name ? t("the sheet of {name}", name) : sheet.view.title;
}

/**
 * @param {Sheet} sheet
 * @param {string} stem
 * @param {string} name
 * @param {boolean} starred
 */
export function setStar(sheet, stem, name, starred) {
  const state = sheet.read();
  const before = String(state);
  const others = state.getAll(STAR).filter((other) => other !== stem);
  sheet.write(withStars(state, starred ? [...others, stem] : others));
  const label = starred ? t("Starred {name}", name) : t("Took the star off {name}", name);
  recordStep(sheet, { id: sheet.id(), label, before, after: String(state) });
}

/**
 * @param {URLSearchParams} state
 * @param {string[]} stems
 */
function withStars(state, stems) {
  state.delete(STAR);
  for (const stem of new Set(stems)) state.append(STAR, stem);
  return state;
}

/** A star follows an entry that was renamed. */
export function parseSheet(text = "") {
  const state = new URLSearchParams(text);
  return withStars(state, state.getAll(STAR).map((stem) => (Object.hasOwn(BOOK.renamed, stem) ? BOOK.renamed[stem] : stem)));
}

/**
 * Every book of a host, and every file of a device, shares one storage.
 * @param {string} title
 * @param {View} view
 */
const keyOf = (title, view) => `${title}:${view.name}`;

/** A book that moves is known again by its title, and one that is retitled by its place and its lineage. */
const BY_TITLE = JSON.stringify(["title", BOOK.title]);
const BY_PLACE = JSON.stringify(["place", SINGLE ? location.pathname : rootAddress().pathname, BOOK.lineage]);

/** @param {string | undefined} title */
const hasSheets = (title) => title !== undefined
  && BOOK.views.some((view) => recall(keyOf(title, view)) || recall(keyOf(title, view) + CURRENT));

/** The title that the book had when its first sheet was stored. */
function storedTitle() {
  return [recall(BY_TITLE), BOOK.title, recall(BY_PLACE)].find(hasSheets) ?? recall(BY_TITLE) ?? BOOK.title;
}

/** Notes where the book's sheets are, for the day that it has another title or place. */
export function markBook() {
  const title = storedTitle();
  for (const key of hasSheets(title) ? [BY_TITLE, BY_PLACE] : []) if (recall(key) !== title) remember(key, title);
}

let askedToPersist = false;

/** A browser that is short of room deletes first what it was not asked to keep. Firefox passes the question on to the reader. */
function askToPersist() {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}
