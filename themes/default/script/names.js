// Finds the names in a list that a reader may mean.
import { folded, head, length, near } from "./search/words.js";
import { foldText } from "./table.js";

/**
 * Whether a word starts with what is typed, or would but for one typo. As in search, a number has no typos.
 * @param {string} word
 * @param {string} typed
 */
const startsLike = (word, typed) =>
  word.startsWith(typed) || (!/\p{N}/u.test(typed) && [-1, 0, 1].some((more) => near(typed, head(word, length(typed) + more))));

/**
 * Returns a function that says of each name whether it has what is typed, or nothing if no letter is.
 * Only when no name has it are typos forgiven.
 * @param {string[]} names
 */
export function nameFilter(names) {
  /** @type {string[] | undefined} */
  let keys;
  /** @type {string[][] | undefined} Each name's words, and all of them as one. */
  let words;
  return (/** @type {string} */ text) => {
    const key = foldText(text);
    if (!key) return undefined;
    const exact = (keys ??= names.map(foldText)).map((name) => name.includes(key));
    if (exact.includes(true)) return exact;
    const typed = folded(text);
    words ??= names.map(folded).map((own) => [...own, own.join("")]);
    return words.map((own) => typed.every((part) => own.some((word) => startsLike(word, part))));
  };
}
