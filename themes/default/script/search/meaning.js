// What a word of the query may stand for, as in site/internal/search/meaning.go.
import { attached } from "./articles.js";
import * as Lexicon from "./lexicon.js";
import { isFiller, wordings } from "./wording.js";
import { SHORT_WORD, length } from "./words.js";

/** @import { SearchCatalog } from "./index.js" */
/** @typedef {{stem: string, how: number, nameOnly?: boolean}} SearchMeaning */

export const [WHOLE, AS_PREFIX, AS_PART, AS_TYPO, AS_MISTYPED_PREFIX] = [1, 2, 3, 4, 5];
export const SHORTEST_PREFIX = 3;
const MOST_STEMS = 40;
const SPELLED_UMLAUT = /(a)e|(o)e|((?:^|[^aeq])u)e/gu;
const KOREAN_ENDING = /(?:으로|에서|에게|부터|까지|처럼|보다|합니다|[하한되된]다|[하되][는면기]|[은는이가을를에의와과도만로])$/u;

/** @param {string} word */
export const isBrief = (word) => SHORTEST_PREFIX > length(word) && !/^\p{sc=Hangul}/u.test(word);

/** @param {SearchCatalog} catalog @param {string} word */
async function spellingsOf(catalog, word) {
  let other = word.replace(KOREAN_ENDING, "");
  if (catalog.compounds) other = other.replace(SPELLED_UMLAUT, "$1$2$3");
  return other === word || !other || (length(other) === 1 && (await Lexicon.spells(word))) ? [word] : [word, other];
}

/** The best come first. @param {SearchCatalog} catalog @param {string[]} words @param {number} at @param {boolean} forgiving */
export async function meaningsOf(catalog, words, at, forgiving) {
  /** @type {SearchMeaning[]} */
  const all = [];
  /** @param {number} how @param {boolean} nameOnly @param {string[]} stems */
  const add = (how, nameOnly, stems) => stems.forEach((stem, i) => all.push({ stem, how, nameOnly: nameOnly || i >= MOST_STEMS }));
  const word = words[at];
  let known = wordings(catalog, [word]).length > 1;
  const spellings = await spellingsOf(catalog, word);
  for (const spelling of spellings) {
    const own = await Lexicon.stem(catalog, spelling);
    known ||= own.known;
    add(WHOLE, false, [own.stem]);
    if (at === words.length - 1 || !isFiller(catalog, word)) add(AS_PREFIX, isBrief(spelling), await Lexicon.completions(spelling));
    if (catalog.compounds && !isBrief(spelling)) add(AS_PART, false, await Lexicon.compounds(spelling));
  }
  const withArticles = await attached(word, SHORTEST_PREFIX);
  add(AS_PART, false, withArticles);
  known ||= withArticles.length > 0;
  const begun = all.length > spellings.length;
  if (!known || forgiving) {
    const short = forgiving && words.length > 1 && length(word) > 1 && SHORT_WORD >= length(word);
    const corrections = await Lexicon.corrections(word, short);
    add(AS_TYPO, short, Lexicon.stemsOf(corrections));
    if (!begun || forgiving) add(AS_MISTYPED_PREFIX, known || begun || corrections.length > 0, await Lexicon.mistyped(word));
  }
  const seen = new Set();
  return all.sort((a, b) => a.how - b.how).filter(({ stem }) => !seen.has(stem) && seen.add(stem));
}
