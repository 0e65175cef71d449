// Answers a query as site/internal/search/search.go does, which explains the attempts.
import * as SearchFilter from "./filter.js";
import * as SearchIndex from "./index.js";
import * as Lexicon from "./lexicon.js";
import { WHOLE, isBrief } from "./meaning.js";
import * as SearchQuery from "./query.js";
import { NEAR_PART, PART, ROW, TEXT, rank } from "./rank.js";
import { isFiller, telling } from "./wording.js";
import { isLatin } from "./words.js";

/** @import { SearchCatalog } from "./index.js" */
/** @import { SearchTerms } from "./query.js" */
/** @import { SearchAttempt } from "./rank.js" */

/**
 * @typedef {object} SearchResult
 * @property {SearchTerms} query
 * @property {number[]} docs the best first
 * @property {boolean} partial whether they lack some of the words
 * @property {Map<string, string>} inText the words that match in a text, each with its stem
 * @property {Map<string, string>} inName those that match in a name
 */

/** @param {SearchCatalog} catalog @param {string[]} words */
function attempts(catalog, words) {
  const trimmed = telling(catalog, words);
  const padded = words.length > trimmed.length;
  const last = words[words.length - 1];
  let least = 0;
  if (padded && catalog.ruleWords?.includes(last)) least = PART;
  else if (padded && (isFiller(catalog, words[0]) || !isFiller(catalog, last))) least = NEAR_PART;
  /** @type {SearchAttempt[]} */
  const all = [{ words, least }];
  if (words.length > 1 && isBrief(last) && isLatin(last)) all.push({ words: words.slice(0, -1), least });
  if (padded) all.push({ words, forgiving: true, least: Math.max(least, NEAR_PART) }, { words: trimmed, trimmed: true });
  all.push({ words: trimmed, forgiving: true, trimmed: padded }, { words: trimmed, partial: true });
  return all;
}

/** Makes the attempts in turn. @param {SearchCatalog} catalog @param {SearchTerms} query */
async function find(catalog, query) {
  const allowed = await SearchFilter.allowed(catalog, query);
  let anyHasAll;
  for (const attempt of SearchQuery.sizeOf(query) ? attempts(catalog, query.words) : []) {
    const ranking = await rank(catalog, attempt, allowed);
    const [best] = ranking.matches;
    anyHasAll ??= Boolean(best);
    if (!best || (attempt.least ?? 0) > best.tier) continue;
    return { ...ranking, partial: Boolean(attempt.partial || (attempt.trimmed && !anyHasAll)) };
  }
  return { matches: [], meanings: [], partial: false };
}

/** Answers by the query's second reading, if that finds anything. @param {SearchCatalog} catalog @param {SearchTerms} query */
async function findAsPrinted(catalog, query) {
  const byValue = query.asPrinted && (await find(catalog, query.asPrinted));
  if (!byValue?.matches.length || byValue.partial) return undefined;
  const byWords = await rank(catalog, { words: query.words }, await SearchFilter.allowed(catalog, query));
  const byText = byWords.matches.filter(({ tier }) => tier === TEXT || tier === ROW);
  const matches = [...byWords.matches.filter(({ tier }) => tier >= PART), ...byValue.matches, ...byText];
  return { matches, meanings: [...byValue.meanings, ...byWords.meanings.filter(({ how }) => how === WHOLE)], partial: false };
}

/** @param {string} text @returns {Promise<SearchResult>} */
export async function search(text) {
  const catalog = await SearchIndex.open();
  const query = await SearchQuery.understand(catalog, text);
  const { matches, meanings, partial } = (await findAsPrinted(catalog, query)) ?? (await find(catalog, query));
  return {
    query,
    docs: [...new Set(matches.map(({ doc }) => doc))],
    partial,
    inText: await Lexicon.spellings(meanings.filter(({ nameOnly }) => !nameOnly).map(({ stem }) => stem)),
    inName: await Lexicon.spellings(meanings.map(({ stem }) => stem)),
  };
}
