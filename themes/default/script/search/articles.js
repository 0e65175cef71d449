// Words under their attached articles, as site/internal/search/articles.go finds them.
import { starting, stemsOf } from "./lexicon.js";
import { length } from "./words.js";

const ATTACHING = [
  { script: /^\p{sc=Arabic}{2}/u, article: /^(?:[وبكف]?ال|و?لل)(.{2,})$/u, prefixes: "ال وال بال كال فال لل ولل وبال و".split(" ") },
  { script: /^\p{sc=Hebrew}{2}/u, article: /^ו?ה(.{3,})$/u, prefixes: "ה וה מה שה כשה ו ב ל כ וב ול".split(" ") },
];

/**
 * The stems of the book's words that are a word with an article, with another, or without its own.
 * @param {string} word
 * @param {number} shortestPrefix the fewest letters that find the start of a word
 */
export async function attached(word, shortestPrefix) {
  const rules = ATTACHING.find(({ script }) => script.test(word));
  if (!rules) return [];
  const bare = word.replace(rules.article, "$1");
  const stems = await Promise.all(["", ...rules.prefixes].map(async (prefix) =>
    stemsOf((await starting(prefix + bare)).filter((form) => length(bare) >= shortestPrefix || form.word === prefix + bare))));
  return stems.flat();
}
