// Applies a query's filters, as internal/query/filter.go does. The errors that it throws are for the reader.
import { t } from "../language.js";
import * as SearchIndex from "./index.js";
import * as Lexicon from "./lexicon.js";
import { WHOLE } from "./meaning.js";
import { scoreWord } from "./rank.js";
import * as SearchWords from "./words.js";

/** @import { SearchCatalog, SearchField } from "./index.js" */
/** @import { SearchFilter, SearchTerms } from "./query.js" */

const NUMBER = "([-+]?(?:\\d+(?:\\.\\d+)?|\\.\\d+))(?:/([1-9]\\d*))?";
export const NUMBERS = new RegExp(`^${NUMBER}(?:(?:\\.\\.|[-–])${NUMBER})?$`);

/** @param {SearchField} field */
export const wordsOf = (field) => [...new Set((field.vocabularies ?? []).flat().map((spellings) => spellings[0]))];

/** @param {SearchField} field */
export function takes(field) {
  const all = wordsOf(field).concat(field.number ? t("a number such as 4, <=4 or 2-4") : []);
  return all.join(", ") || t("any words of its text");
}

/** @param {number} a @param {string} comparison @param {number} b */
function holds(a, comparison, b) {
  if (a === b) return comparison !== "<" && comparison !== ">";
  return comparison !== "" && (comparison[0] === "<") === a < b;
}

/** @param {string[]} values @param {string} comparison @param {RegExpExecArray} match of NUMBERS */
function pickNumbers(values, comparison, match) {
  const low = Number(match[1]) / Number(match[2] ?? 1);
  const high = match[3] ? Number(match[3]) / Number(match[4] ?? 1) : low;
  return values.filter((value) => {
    const n = Number(value.slice(1));
    return value[0] === "#" && (comparison ? holds(n, comparison, low) : n >= Math.min(low, high) && Math.max(low, high) >= n);
  });
}

/**
 * @param {SearchField} field
 * @param {string} comparison
 * @param {(key: string) => boolean} fits
 * @returns {string[] | undefined} nothing if no word fits
 */
function pickWords(field, comparison, fits) {
  const picks = (field.vocabularies ?? []).flatMap((words) =>
    words.flatMap((spellings, at) =>
      spellings.map(SearchWords.key).some(fits) ? [words.filter((_, i) => holds(i, comparison, at))] : [],
    ),
  );
  return picks.length ? picks.flat().map(([word]) => "=" + SearchWords.key(word)) : undefined;
}

/** @param {string[]} values @param {string} wanted */
export function pickTexts(values, wanted) {
  const phrase = ` ${SearchWords.folded(wanted).join(" ")}`.replace(/\d$/, "$& ");
  return values.filter((value) => value[0] === "~" && ` ${value.slice(1)} `.includes(phrase));
}

/** @param {SearchFilter} filter @param {string[]} values @param {string} wanted */
function pick({ field, comparison }, values, wanted) {
  const numbers = NUMBERS.exec(wanted);
  if (numbers && field.number && !(numbers[3] && comparison)) return pickNumbers(values, comparison, numbers);
  const key = SearchWords.key(wanted);
  const exact = pickWords(field, comparison, (spelling) => spelling === key);
  if (exact) return exact;
  const begun = pickWords(field, comparison, (spelling) => spelling.startsWith(key));
  if (field.text && !comparison) {
    const picked = pickTexts(values, wanted).concat(begun ?? []);
    if (picked.length || !field.vocabularies) return picked;
  }
  if (begun) return begun;
  if (comparison && !field.number && !field.vocabularies) {
    throw new Error(t("{field} is text, so {sign} cannot compare it", field.name, comparison));
  }
  const meant = wordsOf(field).find((word) => SearchWords.near(key, SearchWords.key(word)));
  const hint = meant ? t("did you mean {word}?", meant) : t("it takes {values}", takes(field));
    throw new Error(t("“{word}” is not a value of {field}: {hint}", wanted, field.name, hint));
}

/** Whether each document passes the filters, and lacks the words that it must. @param {SearchCatalog} catalog @param {SearchTerms} query */
export async function allowed(catalog, { filters, without }) {
  const facets = await Promise.all(filters.map((filter) => SearchIndex.facets(filter.field)));
  const passes = new Uint8Array(catalog.shapes.length).fill(1);
  for (const words of without) {
    const stems = await Promise.all(words.map((word) => Lexicon.stem(catalog, word)));
    const scored = await Promise.all(stems.map(({ stem }) => scoreWord(passes.length, [{ stem, how: WHOLE }])));
    passes.forEach((_, doc) => scored.every(({ name, text }) => name.hows[doc] || text.hows[doc]) && (passes[doc] = 0));
  }
  filters.forEach((filter, i) => {
    const has = new Uint8Array(passes.length);
    for (const value of filter.values.flatMap((wanted) => pick(filter, Object.keys(facets[i]), wanted))) {
      SearchIndex.postings(facets[i][value] ?? "", (doc) => (has[doc] = 1));
    }
    has.forEach((found, doc) => (passes[doc] &= found ^ Number(filter.not)));
  });
  return passes;
}
