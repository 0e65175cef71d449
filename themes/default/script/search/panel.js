// Makes what the search box shows: hits, help and advice. A book's text only
// ever becomes text nodes.
import { make } from "../elements.js";
import { t, tCount, tNodes } from "../language.js";
import { fieldChips, offer, offers, quoted, valueChips } from "./chips.js";
import * as SearchIndex from "./index.js";
import { lastFilter, sizeOf } from "./query.js";
import { hrefOfRow } from "./row.js";
import { search } from "./search.js";
import { excerpt } from "./snippet.js";
import * as SearchWords from "./words.js";

/** @import { SearchCatalog, SearchRecord } from "./index.js" */
/** @import { SearchTerms } from "./query.js" */
/** @import { SearchResult } from "./search.js" */

/**
 * @typedef {object} SearchAnswer
 * @property {string} message
 * @property {SearchResult} [result]
 * @property {Node[]} [options] the first of its hits
 * @property {Node[]} [notes]
 */

/** More than fill the panel would slow each key down. Each hit of a large book costs a fetch, so it shows fewer at a time. */
const LARGE_BOOK = 2000;
const HITS_AT_ONCE = { large: 4, small: 6 };

/** @param {string} text @param {Map<string, string>} matching */
function marked(text, matching) {
  const nodes = [];
  let done = 0;
  for (const word of SearchWords.spans(text)) {
    if (!matching.has(SearchWords.fold(word.text))) continue;
    nodes.push(text.slice(done, word.start), make("mark", {}, word.text));
    done = word.end;
  }
  return [...nodes, text.slice(done)];
}

/** @param {SearchCatalog} catalog @param {SearchRecord} record @param {SearchResult} result @param {number} position */
function hit(catalog, record, result, position) {
  const kind = catalog.fields[0].vocabularies?.[0].find(([name]) => name === record.kind)?.[1] ?? record.kind;
  const line = (/** @type {string} */ name, /** @type {string} */ text, matching = result.inText) =>
    text && make("span", { class: "search-" + name, dir: "auto" }, ...marked(text, matching), " ");
  const { row, snippet } = excerpt(record, result.inText);
  return make(
    "a",
    {
      role: "option",
      id: "_search-" + position,
      href: hrefOfRow(record.url, row),
      tabindex: "-1",
      "aria-selected": "false",
      "aria-posinset": String(position + 1),
      "aria-setsize": String(result.docs.length),
    },
    line("name", record.name, result.inName),
    line("kind", kind, new Map()),
    line("stats", record.statLine),
    line("snippet", snippet),
  );
}

/** The next few hits. @param {SearchResult} result @param {number} from */
export async function hits(result, from) {
  const catalog = await SearchIndex.open();
  const count = HITS_AT_ONCE[catalog.shapes.length > LARGE_BOOK ? "large" : "small"];
  const records = await Promise.all(result.docs.slice(from, from + count).map(SearchIndex.record));
  return records.map((record, i) => hit(catalog, record, result, from + i));
}

/** @param {SearchCatalog} catalog */
async function help(catalog) {
  const chips = await fieldChips(catalog, "");
  const number = catalog.fields.find((field) => field.number && field.offered);
  const code = (/** @type {string} */ text) => make("code", {}, text);
  const keys = [["↑ ↓", t("choose")], ["Enter", t("open")], ["Esc", t("close")], ["/", t("search")]];
  return [
    make("p", {}, t("Type a name, or any words of a rule."), chips.length ? " " + t("Or choose by:") : ""),
    offers(t("Filters"), chips),
    make("p", { class: "search-syntax" }, ...(number
      ? tNodes("{comparison} compares, and {minus} leaves a word out.", code(`${number.name} <= 4`), code(t("-word")))
      : tNodes("{minus} leaves a word out.", code(t("-word"))))),
    make("p", { class: "search-keys" }, ...keys.flatMap(([key, does]) => [make("kbd", {}, key), ` ${does} `])),
  ];
}

/** The wider searches that find something. @param {SearchTerms} query */
async function advice({ words, filters, without }) {
  const limits = [
    ...filters.map((f) => `${f.not ? "-" : ""}${f.field.name}:${f.comparison}${f.values.map(quoted)}`),
    ...without.map((phrase) => "-" + quoted(phrase.join(" "))),
  ];
  const parts = [words.join(" "), ...limits].filter(Boolean);
  const wider = [];
  for (const query of parts.map((_, i) => parts.filter((_, j) => i !== j).join(" ")).slice(-4)) {
    const { docs } = await search(query);
    if (docs.length) wider.push(offer(query, query, docs.length));
  }
  if (wider.length) return [make("p", {}, t("A wider search finds something:")), offers(t("Wider searches"), wider)];
  return [make("p", {}, t("Try the first few letters of a name, or another word for it."))];
}

/** @param {unknown} error */
export function sentence(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/^(there|a search|part of)/, (start) => start[0].toUpperCase() + start.slice(1));
}

/** @param {SearchCatalog} catalog @param {string} text @returns {Promise<SearchAnswer>} */
async function found(catalog, text) {
  const result = await search(text);
  const { query, docs, partial } = result;
  if (!sizeOf(query)) return { message: "", notes: await help(catalog) };
  if (!docs.length) return { message: t("Nothing matches “{words}”.", text.trim()), notes: await advice(query) };
  const count = tCount(docs.length, "{n} result", "{n} results");
  const message = partial ? t("Nothing has every word. {results} with the most of them:", count) : count;
  const chips = query.filters.length && docs.length > 1 ? await fieldChips(catalog, text, result) : [];
  return { message, result, options: await hits(result, 0), notes: chips.length ? [offers(t("Filters"), chips)] : [] };
}

/** What the box shows for a query. @param {string} text @returns {Promise<SearchAnswer>} */
export async function answer(text) {
  let filter;
  try {
    const catalog = await SearchIndex.open();
    filter = lastFilter(catalog, text);
    return await found(catalog, text);
  } catch (error) {
    // The fault may lie in an earlier filter, and then there are no values to offer.
    const values = filter ? await valueChips(filter).catch(() => []) : [];
    if (!filter || !values.length) return { message: sentence(error) };
    return { message: filter.value ? sentence(error) : `${filter.field.label}:`, notes: [offers(filter.field.label, values)] };
  }
}
