// Writes a sheet as a link or a file, and reads it back.
import { pageFragment } from "../address.js";
import { BOOK } from "../book.js";
import { hashOf } from "../hash.js";
import { t } from "../language.js";
import { LONGEST, NOTES, ONGOING, USED, readNumber } from "./character.js";
import { NAME, STAR, parseSheet } from "./shared.js";

/** A shared link starts with how many parts follow and their hash, so that one that was cut short is known. */
const SEAL = "my-seal";

const LARGEST_FILE = 1_000_000;

/** @param {string[][]} parts */
const sealOf = (parts) => `${parts.length}-${hashOf(JSON.stringify(parts)).toString(36)}`;

/** @param {URLSearchParams} state */
const sealed = (state) => String(new URLSearchParams([[SEAL, sealOf([...state])], ...state])).replaceAll("%2F", "/");

/** @param {URLSearchParams} state */
export const linkTo = (state) => `${location.href.split(/[?#]/)[0]}${pageFragment()}?${sealed(state)}`;

/**
 * Returns as much of a sheet as the view knows, and what is wrong with the rest. A damaged link has no state.
 * @param {SheetView} view
 * @param {URLSearchParams} query
 * @returns {{state?: URLSearchParams, problem?: string}}
 */
export function readLink(view, query, isFile = false) {
  const seal = query.get(SEAL);
  const parts = [...query].filter(([key]) => key !== SEAL);
  // A mail app may add parts of its own at the end.
  if (seal !== null && seal !== sealOf(parts.slice(0, parseInt(seal)))) {
    return { problem: t("This link is damaged or was cut short, so nothing was opened or changed. Ask for it again.") };
  }
  const state = new URLSearchParams();
  const unread = [];
  for (const [key, value] of parts) {
    const choice = view.choices?.find(({ name }) => name === key);
    const number = [...view.numbers ?? [], ...view.trackers ?? []].find(({ name }) => name === key);
    if (!value) continue;
    if (choice && !BOOK.words[choice.vocabulary].some((word) => word.toLowerCase() === value.toLowerCase())) unread.push(choice.label);
    else if (number && readNumber(value) === undefined) unread.push(number.label);
    else if (choice || number) state.set(key, value);
    else if (key === NOTES) state.set(key, value.slice(0, LONGEST[key]));
    // An entry's card names its sheet with view-of.
    else if (key === NAME || key === "view-of") state.set(NAME, value.slice(0, LONGEST[NAME]));
    else if ([STAR, USED, ONGOING].includes(key)) state.append(key, value);
  }
  const problem = isFile
    ? t("This file has something for {fields} that this book cannot read.", unread.join(", "))
    : t("This link has something for {fields} that this book cannot read.", unread.join(", "));
  return { state: parseSheet(String(state)), problem: unread.length > 0 ? problem : undefined };
}

/**
 * @param {SheetView} view
 * @param {URLSearchParams} state
 */
export function fileOf(view, state) {
  return JSON.stringify({ format: 1, book: BOOK.title, view: view.name, sheet: sealed(state) }, null, 2) + "\n";
}

/** @param {string} reason */
const refusal = (reason) => ({ problem: `${reason} ${t("Nothing was changed.")}` });

/**
 * Unlike Blob.text, this knows UTF-16 by its mark.
 * @param {Blob} blob
 * @returns {Promise<string>} is empty if it cannot be read
 */
const textOf = (blob) => new Promise((resolve) => {
  const reader = new FileReader();
  reader.onloadend = () => resolve(String(reader.result ?? ""));
  reader.readAsText(blob);
});

/**
 * Returns the sheet of a file only if all of it can be read.
 * @param {import("./game.js").Game} game
 * @param {Blob} blob
 * @returns {Promise<{state?: URLSearchParams, problem?: string}>}
 */
export async function readFile({ view, entries }, blob) {
  if (blob.size > LARGEST_FILE) return refusal(t("This file is larger than the limit of {n} MB, so it is no sheet.", LARGEST_FILE / 1e6));
  let file;
  try {
    file = JSON.parse(await textOf(blob));
  } catch {
    // It is told below.
  }
  if (typeof file?.format === "number" && file.format > 1) return refusal(t("This file is from a newer rulebook."));
  const isWhole = file?.format === 1 && [file.book, file.view, file.sheet].every((part) => typeof part === "string");
  const query = new URLSearchParams(isWhole ? file.sheet : "");
  // Unlike a link, a file always has its seal, and nothing is added to it on the way.
  if (query.get(SEAL) !== sealOf([...query].slice(1))) return refusal(t("This file is damaged, or is not one that Export wrote."));
  const { state, problem } = readLink(view, query, true);
  // A book may have a new title, or build on the one that the sheet was made in.
  const fits = file.book === BOOK.title || state?.getAll(STAR).some((stem) => entries.has(stem));
  if (!fits) return refusal(t("This sheet is for “{book}”.", file.book));
  if (file.view !== view.name) return refusal(t("This file is for “{other}”, and not for {sheet}.", file.view, view.title));
  return problem ? refusal(problem) : { state };
}
