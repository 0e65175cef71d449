// The words of the book, as site/internal/search/lexicon.go has them.
import * as SearchIndex from "./index.js";
import * as SearchStem from "./stem.js";
import { SHORT_WORD, head, isLatin, length, near, oneTypo, tail } from "./words.js";

/** @import { SearchCatalog, SearchForm } from "./index.js" */

const SHORTEST_PART = 3;

/** @param {string} word */
const hasNumber = (word) => /\p{N}/u.test(word);

/** @param {string} prefix */
export const starting = async (prefix) => (await SearchIndex.wordsByStart(prefix)).filter((form) => form.word.startsWith(prefix));

/** @param {string} word */
export const spells = async (word) => (await starting(word)).some((form) => form.word === word);

/** The stem of a reader's word, and whether the book has it. @param {SearchCatalog} catalog @param {string} word */
export async function stem(catalog, word) {
  const neighbours = await starting(head(word, 1));
  const same = neighbours.find((form) => form.word === word);
  if (same) return { stem: same.stem, known: true };
  if (catalog.language === "en" && isLatin(word)) {
    const english = SearchStem.english(word);
    return { stem: english, known: neighbours.some((form) => form.stem === english) };
  }
  const shortest = Math.max(3, length(word) - 3);
  const [longest] = neighbours
    .map((form) => form.stem)
    .filter((s) => word.startsWith(s) && length(s) >= shortest && !hasNumber(word))
    .sort((a, b) => b.length - a.length);
  return { stem: longest ?? word, known: longest !== undefined };
}

/** Those of the shortest words come first. @param {SearchForm[]} forms */
export function stemsOf(forms) {
  const sorted = [...forms].sort((a, b) => a.length - b.length || Number(a.word > b.word) - Number(b.word > a.word));
  return [...new Set(sorted.map((form) => form.stem))];
}

/** @param {string} prefix */
export const completions = async (prefix) => stemsOf(await starting(prefix));

/** The stems of the words that have a word after their first part, perhaps without its ending. @param {string} word */
export async function compounds(word) {
  const rest = (/** @type {string} */ compound) => compound.slice(head(compound, SHORTEST_PART).length);
  const n = length(word);
  const ends = [n, n - 1, n - 2].map((letters) => head(word, Math.max(letters, SHORT_WORD + 1)));
  const forms = await SearchIndex.allWords();
  return stemsOf(forms.filter((f) => (n > SHORT_WORD && rest(f.word).includes(word)) || ends.some((end) => rest(f.stem).endsWith(end))));
}

/**
 * The words one typo away, which leaves the first letter or the last two of a longer word.
 * @param {string} word
 * @param {boolean} short whether a short word may be corrected to another
 */
export async function corrections(word, short) {
  if (hasNumber(word) || (!short && SHORT_WORD > length(word))) return [];
  const forms = await Promise.all([SearchIndex.wordsByStart(word), SearchIndex.wordsByEnd(word), short ? SearchIndex.shortWords() : []]);
  return forms.flat().filter((form) => (short ? oneTypo : near)(word, form.word));
}

/** The stems of the words whose start is one typo from prefix. @param {string} prefix */
export async function mistyped(prefix) {
  const n = length(prefix);
  if (SHORT_WORD >= n || hasNumber(prefix)) return [];
  const forms = await Promise.all([head(prefix, 1), tail(head(prefix, 2), 1)].map(starting));
  const lengths = [n - 1, n, n + 1].filter((letters) => letters > SHORT_WORD);
  return stemsOf(forms.flat().filter((form) => lengths.some((letters) => oneTypo(prefix, head(form.word, letters)))));
}

/** The book's words that have one of the stems, each with its stem. @param {string[]} stems */
export async function spellings(stems) {
  const wanted = new Set(stems);
  const forms = await Promise.all([...new Set(stems.map((s) => head(s, 1)))].map(SearchIndex.wordsByStart));
  return new Map(forms.flat().filter((form) => wanted.has(form.stem)).map((form) => [form.word, form.stem]));
}
