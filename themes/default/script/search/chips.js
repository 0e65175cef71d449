// Offers filters as buttons: first the few fields that matter, and then a field's values.
import { make } from "../elements.js";
import { t } from "../language.js";
import * as SearchFilter from "./filter.js";
import * as SearchIndex from "./index.js";
import { search } from "./search.js";
import { key } from "./words.js";

/** @import { SearchCatalog, SearchField } from "./index.js" */
/** @import { SearchResult } from "./search.js" */

const MOST_FIELDS = 7;
/** A vocabulary is shown whole. Of texts the commonest are, and more numbers are shown as ranges. */
const MOST_VALUES = 16;
const RANGES = 6;

/** A button that puts a query in the box. @param {string} query @param {string} label @param {number} [count] of its hits */
export const offer = (query, label, count) =>
  make("button", { type: "button", "data-query": query }, label, count ? make("i", {}, ` ${count}`) : "");

/** @param {string} name @param {Node[]} offers */
export const offers = (name, offers) => make("div", { class: "search-offers", role: "group", "aria-label": name }, ...offers);

/** @param {string} value */
export const quoted = (value) => (/[\s,]/.test(value) ? `"${value}"` : value).toLowerCase();

/** How many of the documents have each value of a field. @param {SearchField} field @param {Set<number>} [docs] all, if absent */
async function countValues(field, docs) {
  /** @type {Map<string, number[]>} */
  const having = new Map();
  for (const [value, list] of Object.entries(await SearchIndex.facets(field))) {
    /** @type {number[]} */
    const found = [];
    SearchIndex.postings(list, (doc) => (!docs || docs.has(doc)) && found.push(doc));
    if (found.length) having.set(value, found);
  }
  return having;
}

/**
 * The fields by which the hits can be narrowed down, or the whole book if there is no result yet.
 * @param {SearchCatalog} catalog
 * @param {string} text
 * @param {SearchResult} [result]
 */
export async function fieldChips({ fields: [kind, ...others] }, text, result) {
  const kinds = await countValues(kind, result && new Set(result.docs));
  // A kind's first filters matter most, and so do the kinds with the most hits.
  const weight = (/** @type {SearchField} */ { offered = [] }) =>
    offered.reduce((sum, by) => sum + (kinds.get("=" + key(by.kind))?.length ?? 0) / by.place, 0);
  const fields = [...(kinds.size > 1 ? [kind] : []), ...others.filter(weight).sort((a, b) => weight(b) - weight(a))]
    .filter((field) => !result?.query.filters.some((filter) => filter.field === field))
    .slice(0, MOST_FIELDS);
  return fields.map((field) => offer(`${text.trim()} ${field.name}:`.trim(), field.label));
}

/** @typedef {{value: string, label: string, count: number}} SearchChoice */

/** @param {Map<string, number[]>} having @returns {SearchChoice[]} */
function numberChoices(having) {
  const numbers = [...having.keys()].filter((value) => value[0] === "#").map((value) => Number(value.slice(1))).sort((a, b) => a - b);
  const step = numbers.length > MOST_VALUES ? Math.ceil(numbers.length / RANGES) : 1;
  return numbers.filter((_, i) => i % step === 0).map((_, i) => {
    const some = numbers.slice(i * step, (i + 1) * step);
    const ends = [...new Set([some[0], some[some.length - 1]])];
    return { value: ends.join(".."), label: ends.join("–"), count: new Set(some.flatMap((n) => having.get("#" + n) ?? [])).size };
  });
}

/** @param {SearchField} field @param {Map<string, number[]>} having @returns {SearchChoice[]} */
function wordChoices(field, having) {
  // A kind is shown by its plural.
  const plural = (/** @type {string} */ word) => field.name === "kind" && field.vocabularies?.[0].find(([name]) => name === word)?.[2];
  const shown = (/** @type {string} */ word) => plural(word) || (word === "yes" || word === "no" ? t(word) : word);
  return SearchFilter.wordsOf(field)
    .map((word) => ({ value: quoted(word), label: shown(word), count: having.get("=" + key(word))?.length ?? 0 }))
    .filter(({ count }) => count);
}

/** @param {Map<string, number[]>} having @returns {SearchChoice[]} */
function textChoices(having) {
  // A filter for a singular also keeps the plural.
  const texts = [...having].filter(([value]) => /^~./.test(value) && !(value.endsWith("s") && having.has(value.slice(0, -1))));
  return texts.sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_VALUES).map(([value]) => {
    const docs = SearchFilter.pickTexts([...having.keys()], value.slice(1)).flatMap((picked) => having.get(picked) ?? []);
    return { value: quoted(value.slice(1)), label: value.slice(1), count: new Set(docs).size };
  });
}

/**
 * The values with which a filter can be finished, each with the number of hits that have it.
 * @param {{field: SearchField, rest: string, begun: string, plain: boolean}} filter as lastFilter gives it
 */
export async function valueChips({ field, rest, begun, plain }) {
  const having = await countValues(field, rest ? new Set((await search(rest)).docs) : undefined);
  const choices = [...wordChoices(field, having), ...numberChoices(having)];
  return (choices.length ? choices : textChoices(having))
    .filter(({ value }) => plain || !value.includes(".."))
    .map(({ value, label, count }) => offer(`${rest} ${begun}${value} `.trimStart(), label, plain ? count : 0));
}
