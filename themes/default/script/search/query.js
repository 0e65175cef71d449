// Reads a query as internal/query/query.go does. The errors that it throws are for the reader.
import { t } from "../language.js";
import { fieldAfter, holderOf, unknownField } from "./fields.js";
import { takes } from "./filter.js";
import * as SearchIndex from "./index.js";
import { printedValues } from "./printed.js";
import * as SearchWords from "./words.js";

/** @import { SearchCatalog, SearchField } from "./index.js" */

/**
 * @typedef {{field: SearchField, not: boolean, comparison: string, values: string[]}} SearchFilter
 * @typedef {{words: string[], filters: SearchFilter[], without: string[][], asPrinted?: SearchTerms}} SearchTerms
 */

const LONGEST_QUERY = 500;
const MOST_WORDS = 32;
const PART = /(?:[^\s"]|"[^"]*"?)+/gu;
const FILTER = /^(-?)(\p{L}[\p{L}\p{M}\p{N}_-]*)(:?[<>]=?|:=?|=)(.*)$/su;
const EXCLUSION = /^-"?\p{L}/u;

/** @type {Record<string, string>} */
const AS_TYPED = { "“": '"', "”": '"', "„": '"', "≤": "<=", "≥": ">=", "：": ":" };

/** @param {SearchTerms} query */
export const sizeOf = ({ words, filters, without }) => words.length + filters.length + without.flat().length;

/** Splits a query at the spaces outside quotation marks, but for those before an operator. @param {string} text */
function partsOf(text) {
  /** @type {string[]} */
  const parts = [];
  for (const part of text.replace(/[“”„≤≥：]/g, (c) => AS_TYPED[c]).match(PART) ?? []) {
    parts.push(/^[:<>=]/.test(part) ? (parts.pop() ?? "") + part : part);
  }
  return parts;
}

/** @param {SearchCatalog} catalog @param {string} text @returns {SearchTerms} */
function parse(catalog, text) {
  if (SearchWords.length(text) > LONGEST_QUERY) throw new Error(t("a search can have at most {n} characters", LONGEST_QUERY));
  /** @type {SearchTerms} */
  const query = { words: [], filters: [], without: [] };
  /** @type {string[]} The parts that the words are of. */
  let plain = [];
  const rest = partsOf(text);
  for (let part; (part = rest.shift()); ) {
    let match = FILTER.exec(part);
    const named = match && fieldAfter(catalog, plain, match[2]);
    if (!match || !named) {
      if (match?.[4]) throw unknownField(catalog, match[2]);
      if (EXCLUSION.test(part) && SearchWords.key(part)) query.without.push(SearchWords.folded(part));
      else plain.push(part);
      continue;
    }
    const { field } = named;
    plain = named.others;
    while (!match[4] && rest.length && !FILTER.test(rest[0])) match = FILTER.exec((part += rest.shift())) ?? match;
    const [, not, , operator, value] = match;
    const values = (value.startsWith('"') ? [value.replace(/^"+|"+$/g, "")] : value.split(",")).filter(SearchWords.key);
    if (!values.length) throw new Error(t("{field} needs a value: it takes {values}", field.name, takes(field)));
    query.filters.push({ field: holderOf(catalog, field, values[0]), not: not !== "", comparison: operator.replace(/^:?=?/, ""), values });
  }
  query.words = plain.flatMap(SearchWords.folded);
  if (sizeOf(query) > MOST_WORDS) throw new Error(t("a search can have at most {n} words", MOST_WORDS));
  const printed = printedValues(catalog, plain);
  if (printed.filters.length) {
    query.asPrinted = { ...query, words: printed.rest.flatMap(SearchWords.folded), filters: [...query.filters, ...printed.filters] };
  }
  return query;
}

/**
 * Parses a query, unless it is a name that only looks like a filter.
 * @param {SearchCatalog} catalog
 * @param {string} text
 * @returns {Promise<SearchTerms>}
 */
export async function understand(catalog, text) {
  const asName = async () => {
    const words = SearchWords.length(text) > LONGEST_QUERY ? [] : SearchWords.folded(text);
    const list = words.length > 1 && new Map(await SearchIndex.keys(words.join(""))).get(words.join(""));
    let isName = false;
    SearchIndex.postings(list || "", (_, strength) => (isName ||= strength >= SearchIndex.BY_ALIAS));
    return isName ? { words, filters: [], without: [] } : undefined;
  };
  let query;
  try {
    query = parse(catalog, text);
  } catch (error) {
    return (await asName()) ?? Promise.reject(error);
  }
  return (query.filters.length && text.includes(": ") && (await asName())) || query;
}

/**
 * The filter that a query ends with, if it does: its field, the rest of the query, all of it that stands
 * before its value, that value, and whether it simply asks for it.
 * @param {SearchCatalog} catalog
 * @param {string} text
 */
export function lastFilter(catalog, text) {
  const parts = partsOf(text);
  const match = FILTER.exec(parts.pop() ?? "");
  const named = match && fieldAfter(catalog, parts, match[2]);
  if (!named) return undefined;
  const { field, others } = named;
  const [, not, name, operator, value] = match;
  const begun = not + (parts.length > others.length ? field.name : name) + operator;
  return { field, rest: others.join(" "), begun, value, plain: !not && !/[<>]/.test(operator) };
}
