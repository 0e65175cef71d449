// Finds the field that a reader means, as internal/query/field.go does.
import { t } from "../language.js";
import { NUMBERS } from "./filter.js";
import { wordings } from "./wording.js";
import * as SearchWords from "./words.js";

/** @import { SearchCatalog, SearchField } from "./index.js" */
/** @typedef {(one: string, other: string) => boolean} Likeness */

/** How many parts of a query, beside the one with its value, may spell a field. */
export const MOST_PARTS_OF_NAME = 2;
const MOST_NAMED = 12;

/** The key of each wording of some parts. @param {SearchCatalog} catalog @param {string[]} parts */
export function keysOf(catalog, parts) {
  const words = parts.flatMap(SearchWords.folded);
  return words.length ? wordings(catalog, words).map((wording) => wording.join("")) : [];
}

/** @param {SearchCatalog} catalog @param {string[]} parts */
function fieldOf(catalog, parts) {
  const { fields } = catalog;
  for (const key of keysOf(catalog, parts)) {
    const is = (/** @type {string} */ text) => SearchWords.key(text) === key;
    const field = fields.find((f) => is(f.name)) ?? fields.find((f) => is(f.label)) ?? fields.find((f) => f.spellings?.includes(key));
    if (field) return field;
  }
}

/**
 * The field that a name means. The name may begin among the parts before it, and `others` has the rest of those.
 * @param {SearchCatalog} catalog
 * @param {string[]} before
 * @param {string} name
 */
export function fieldAfter(catalog, before, name) {
  for (let from = Math.max(0, before.length - MOST_PARTS_OF_NAME); from <= before.length; from++) {
    const field = fieldOf(catalog, [...before.slice(from), name]);
    if (field) return { field, others: before.slice(0, from) };
  }
}

/** The field that a filter's value belongs to. @param {SearchCatalog} catalog @param {SearchField} field @param {string} value */
export function holderOf({ fields }, field, value) {
  if (!field.inner || NUMBERS.test(value)) return field;
  const key = SearchWords.key(value);
  const candidates = [field, ...fields.filter(({ name }) => field.inner?.includes(name))];
  /** @type {Likeness[]} */
  const likenesses = [(spelling, typed) => spelling === typed, (spelling, typed) => spelling.startsWith(typed), SearchWords.near];
  for (const fits of likenesses) {
    const holder = candidates.find((f) => f.vocabularies?.flat(2).some((spelling) => fits(SearchWords.key(spelling), key)));
    if (holder) return holder;
  }
  return field;
}

/** @type {Likeness} */
function abbreviates(typed, spelling) {
  if (SearchWords.SHORT_WORD > SearchWords.length(typed) || SearchWords.head(typed, 1) !== SearchWords.head(spelling, 1)) return false;
  let at = 0;
  return [...typed].every((letter) => (at = spelling.indexOf(letter, at) + 1));
}

/** @param {SearchCatalog} catalog @param {string} name */
export function unknownField({ fields }, name) {
  const key = SearchWords.key(name);
  const spellingsOf = (/** @type {SearchField} */ f) => [f.name, f.label].map(SearchWords.key).concat(f.spellings ?? []);
  const [meant] = [SearchWords.near, SearchWords.oneTypo, abbreviates]
    .flatMap((fits) => fields.filter((f) => spellingsOf(f).some((spelling) => fits(key, spelling))));
  const names = fields.filter((f, i) => !i || f.offered || MOST_NAMED >= fields.length).slice(0, MOST_NAMED).map((f) => f.name);
  if (fields.length > names.length) names.push(t("and any other field of an entry"));
  const hint = meant ? t("did you mean {word}?", meant.name) : t("this book has {fields}", names.join(", "));
  return new Error(t("there is no field “{name}”: {hint}", name, hint));
}
