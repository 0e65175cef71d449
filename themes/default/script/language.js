// The book's language, for what the scripts say. The Go package language has the same texts, by their English.
import { BOOK } from "./book.js";

const GAP = /(\{[a-z]+\})/;

/**
 * Puts values in a translation's gaps, which it may have in another order than the English.
 * @template Value
 * @param {string} english
 * @param {string} text
 * @param {Value[]} values
 */
function fill(english, text, values) {
  const gaps = english.split(GAP).filter((_, i) => i % 2);
  return text.split(GAP).map((piece, i) => (i % 2 ? values[gaps.indexOf(piece)] ?? piece : piece));
}

/**
 * Is [t] for a text that has elements in its gaps.
 * @param {string} english
 * @param {...(Node | string)} values
 */
export const tNodes = (english, ...values) => fill(english, formsOf(english)?.[0] ?? english, values);

/**
 * Translates a text: t("Keep on {sheet}", title).
 * @param {string} english
 * @param {...(string | number)} values
 */
export const t = (english, ...values) => fill(english, formsOf(english)?.[0] ?? english, values).join("");

/**
 * Translates a text that counts. Its translations are found by the plural, and have a form for each that the language tells apart.
 * @param {number} n
 * @param {string} singular
 * @param {string} plural
 */
export function tCount(n, singular, plural) {
  const forms = formsOf(plural);
  if (!forms) return fill(plural, n === 1 ? singular : plural, [n]).join("");
  const rules = new Intl.PluralRules(locales());
  const ofWholeNumbers = new Set(Array.from({ length: 200 }, (_, whole) => rules.select(whole)));
  const order = /** @type {const} */ (["zero", "one", "two", "few", "many", "other"]).filter((form) => ofWholeNumbers.has(form));
  return fill(plural, forms[order.indexOf(rules.select(n))] ?? forms[forms.length - 1], [n]).join("");
}

/**
 * Writes a number with the book's decimal mark.
 * @param {number} number
 */
export const withDecimalMark = (number) => String(number).replace(".", t("."));

/** Returns the book's language for Intl, which refuses a tag that is not well formed. */
export function locales() {
  try {
    return Intl.getCanonicalLocales(document.documentElement.lang);
  } catch {
    return [];
  }
}

/** @param {string} english which may be a word of the book, and so "constructor" */
function formsOf(english) {
  const forms = BOOK.texts[english];
  return Array.isArray(forms) ? forms : undefined;
}
