// Fillers and synonyms, as in site/internal/search/fillers.go and internal/query/synonym.go.
import { length } from "./words.js";

/** @import { SearchCatalog } from "./index.js" */

const MOST_WORDINGS = 12;

/** @param {SearchCatalog} catalog @param {string} word */
export const isFiller = ({ fillers = [] }, word) => fillers.includes(word);

/** The words that are not fillers, or all if there are no others. @param {SearchCatalog} catalog @param {string[]} words */
export function telling(catalog, words) {
  const others = words.filter((word) => !isFiller(catalog, word));
  return others.length ? others : words;
}

/** @param {string | undefined} word @param {string} typed */
const same = (word, typed) => word === typed || (length(typed) > 2 && word === typed + "s");

/** The words, and then each way to say them with the book's synonyms. @param {SearchCatalog} catalog @param {string[]} words */
export function wordings({ synonyms = [] }, words) {
  const all = [words];
  for (const { typed, said } of synonyms) {
    for (const wording of [...all]) {
      const at = wording.findIndex((_, from) => typed.every((word, i) => same(wording[from + i], word)));
      if (at >= 0 && MOST_WORDINGS > all.length) all.push([...wording.slice(0, at), ...said, ...wording.slice(at + typed.length)]);
    }
  }
  return all;
}
