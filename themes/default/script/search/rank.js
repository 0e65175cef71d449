// Ranks documents as site/internal/search/rank.go does, which explains each tier and weight.
import * as SearchIndex from "./index.js";
import * as Lexicon from "./lexicon.js";
import { SHORTEST_PREFIX, WHOLE, meaningsOf } from "./meaning.js";
import { telling, wordings } from "./wording.js";
import { length, near } from "./words.js";

/** @import { SearchCatalog } from "./index.js" */
/** @import { SearchMeaning } from "./meaning.js" */

/**
 * @typedef {{words: string[], forgiving?: boolean, least?: number, trimmed?: boolean, partial?: boolean}} SearchAttempt
 * @typedef {{doc: number, missing: number, tier: number, score: number}} SearchMatch
 * @typedef {Awaited<ReturnType<typeof scoreWord>>} SearchScores
 */

export const [LOOSE, TEXT, NEAR_PART, ROW, START_PART, NEAR_NAME, NEAR_KEY, START, PART, OPENING, LEAD, STEMS, ALIAS, NAME] =
  Array.from({ length: 14 }, (_, i) => i + 1);
/** By how loosely the words match. */
const ALL_OF_NAME = [0, STEMS, START, START_PART, NEAR_NAME, NEAR_PART];
const PART_OF_NAME = [0, PART, START_PART, START_PART, NEAR_PART, LOOSE];
const WEIGHTS = [0, 1, 0.7, 0.6, 0.5, 0.1];
/** Tiers by a key's strength. */
const SAME_KEY = [0, ROW, LEAD, ALIAS, NAME];
const LONGER_KEY = [0, 0, NEAR_PART, START, START];
const MISTYPED_KEY = [0, 0, NEAR_PART, NEAR_KEY, NEAR_KEY];

const NAME_WEIGHT = 3;
const RULE_WEIGHT = 1.5;
const [ENTRY_BONUS, WHOLE_NAME_BONUS] = [2e12, 1e12];
const SHORTEST_NEAR_KEY = 8;

/** The best meaning in each document's name and text: its score, and how it matches. @param {number} count @param {SearchMeaning[]} all */
export async function scoreWord(count, all) {
  /** @param {"name" | "text"} field @param {SearchMeaning[]} meanings */
  async function best(field, meanings) {
    const [scores, hows] = [new Float64Array(count), new Uint8Array(count)];
    await SearchIndex.scores(field, meanings, ({ how }, doc, score) => {
      scores[doc] = Math.max(scores[doc], score * WEIGHTS[how]);
      hows[doc] ||= how;
    });
    return { scores, hows };
  }
  const [name, text] = await Promise.all([best("name", all), best("text", all.filter((meaning) => !meaning.nameOnly))]);
  return { name, text };
}

/** The tier of each document that the words name as a whole. @param {SearchCatalog} catalog @param {string[]} words */
async function tiersByKey(catalog, words) {
  const tiers = new Uint8Array(catalog.shapes.length);
  const typed = words.join("");
  if (!typed) return tiers;
  const long = length(typed) >= SHORTEST_PREFIX;
  const doubtful = length(typed) >= SHORTEST_NEAR_KEY || (long && !(await Lexicon.spells(typed)) && wordings(catalog, words).length === 1);
  const corrections = doubtful && !(await Lexicon.spells(words[0])) ? await Lexicon.corrections(words[0], false) : [];
  const starts = [typed, ...corrections.filter((form) => form.length >= SHORTEST_PREFIX).map((form) => form.word)];
  for (const [key, list] of (await Promise.all(starts.map(SearchIndex.keys))).flat()) {
    const byStrength =
      (key === typed && SAME_KEY) || (long && key.startsWith(typed) && LONGER_KEY) || (doubtful && near(key, typed) && MISTYPED_KEY);
    if (byStrength) SearchIndex.postings(list, (doc, strength) => (tiers[doc] = Math.max(tiers[doc], byStrength[strength])));
  }
  return tiers;
}

/**
 * @param {SearchCatalog} catalog
 * @param {number} doc
 * @param {SearchScores[]} scored for each word
 * @param {number} keyTier
 * @param {number} fillers how many of the words are
 * @returns {SearchMatch}
 */
function matchOf(catalog, doc, scored, keyTier, fillers) {
  let score = 0, found = 0, exact = 0, inName = 0, loosest = 0;
  for (const { name, text } of scored) {
    score += NAME_WEIGHT * name.scores[doc] + text.scores[doc];
    if (name.hows[doc] || text.hows[doc]) found++;
    if (name.hows[doc] === WHOLE || text.hows[doc] === WHOLE) exact++;
    if (name.hows[doc]) inName++;
    loosest = Math.max(loosest, name.hows[doc]);
  }
  const named = found > 0 && inName === found && (!keyTier || found === scored.length);
  const wholeName = named && SearchIndex.nameLength(doc) === found - fillers;
  const byName = named ? (wholeName ? ALL_OF_NAME : PART_OF_NAME)[loosest] : 0;
  const tier = byName === PART && keyTier === START ? OPENING : Math.max(exact === found ? TEXT : LOOSE, byName, keyTier);
  score = Math.round((SearchIndex.isRule(doc) ? score * RULE_WEIGHT : score) * 1e6);
  if (tier > TEXT && catalog.entries > doc) score += ENTRY_BONUS;
  if (wholeName) score += WHOLE_NAME_BONUS;
  return { doc, missing: keyTier ? 0 : scored.length - found, tier, score };
}

/**
 * The matches, the best first, and what the words stood for.
 * @param {SearchCatalog} catalog
 * @param {SearchAttempt} attempt
 * @param {Uint8Array} allowed
 */
export async function rank(catalog, { words: typed, forgiving = false, partial }, allowed) {
  /** @type {SearchMatch[]} */
  const matches = [];
  const meanings = await Promise.all(wordings(catalog, typed).map(async (words, n) => {
    const byWord = await Promise.all(words.map((_, at) => meaningsOf(catalog, words, at, forgiving)));
    const [tiers, scored] = await Promise.all([
      tiersByKey(catalog, words),
      Promise.all(byWord.map((all) => scoreWord(allowed.length, all))),
    ]);
    const fillers = words.length - telling(catalog, words).length;
    for (let doc = 0; doc < allowed.length; doc++) {
      if (!allowed[doc]) continue;
      const match = matchOf(catalog, doc, scored, tiers[doc], fillers);
      if (n > 0) match.tier = Math.min(match.tier, ALIAS);
      if (!match.missing || (partial && words.length > match.missing)) matches.push(match);
    }
    return byWord.flat();
  }));
  matches.sort((a, b) => a.missing - b.missing || b.tier - a.tier || b.score - a.score || a.doc - b.doc);
  const seen = new Set();
  const best = matches.filter(({ doc, missing }) => missing === matches[0].missing && !seen.has(doc) && seen.add(doc));
  return { matches: best, meanings: meanings.flat() };
}
