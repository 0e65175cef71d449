// What a view's page has to say about the sheet that it shows.
import { BOOK } from "../book.js";
import { button, make } from "../elements.js";
import { t, tNodes } from "../language.js";
import { addCharacter, ownCharacters, storedCharacters } from "./characters.js";
import { PAGES_FORGET, STAR, setStar, singleFileAdvice } from "./shared.js";

/** @import { Sheet } from "../sheets.js" */

/**
 * @param {(Node | string)[]} words
 * @param {...HTMLButtonElement} buttons
 */
export const notice = (words, ...buttons) => make("p", { class: "notice" }, make("span", {}, ...words), ...buttons);

export const forgetfulNotices = () => (PAGES_FORGET ? [notice(singleFileAdvice())] : []);

/**
 * Names each starred entry that the book no longer has. Its star is kept, in case it comes back.
 * @param {Sheet} sheet
 * @param {Map<string, unknown>} listed the stems of the view's kinds
 * @param {() => void} changed
 */
export function lostStarNotices(sheet, listed, changed) {
  // A sheet that opens from an entry also stars entries of kinds that it does not list.
  const unlisted = Object.values(BOOK.kinds).filter((stem) => !sheet.view.lists?.some(({ kind }) => BOOK.kinds[kind] === stem));
  const lost = sheet.read().getAll(STAR).filter((stem) => !listed.has(stem) && !unlisted.includes(stem.split("/")[0]));
  return lost.map((stem) => {
    const name = stem.slice(stem.indexOf("/") + 1).split("-").map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ");
    return notice(tNodes("{name} is starred, but is no longer in this book.", make("b", {}, name)), button(t("Remove its star"), () => {
      setStar(sheet, stem, name, false);
      changed();
    }));
  });
}

/**
 * Offers a reader who has no character those that are kept under another title and fit this book.
 * @param {Sheet} sheet
 * @param {Map<string, unknown>} listed
 * @param {() => void} changed
 */
export function otherTitleNotices(sheet, listed, changed) {
  const { view } = sheet;
  if (ownCharacters(view).some(({ state }) => String(state))) return [];
  const fits = (/** @type {URLSearchParams} */ state) => (state.has(STAR)
    ? state.getAll(STAR).some((stem) => listed.has(stem))
    : view.choices?.some(({ name, vocabulary }) => BOOK.words[vocabulary].includes(state.get(name) ?? "")));
  const stored = storedCharacters(view);
  return [...new Set(stored.filter(({ state }) => fits(state)).map(({ first }) => first))].map((key) =>
    notice([t("This browser has a sheet for “{book}”.", key.slice(0, key.lastIndexOf(":")))], button(t("Copy it here"), () => {
      for (const { first, state } of stored) if (first === key) addCharacter(view, state);
      changed();
    })));
}
