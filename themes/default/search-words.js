// Splits and folds words exactly as site/internal/search/words.go does.
/* exported SearchWords */
const SearchWords = (() => {
  "use strict";

  const LONGEST_WORD = 64;
  const UNSPACED = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"].map((s) => `\\p{sc=${s}}`).join("");
  const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}]\\p{M}*`;
  const JOINING = "(?:['`’‘´\\u00ad\\u2060]|\\u200c|\\u200d)";
  const WORD = new RegExp(`${LETTER}(?:${JOINING}?${LETTER})*|[\\p{L}\\p{N}]\\p{M}*`, "gu");
  const DROPPED = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|[\ufe00-\ufe0f]|\u0640|\u0670|ʼ|[^\p{L}\p{M}\p{N}]/gu;

  /** @type {Record<string, string>} */
  const RESPELLED = { ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", þ: "th", ł: "l", ħ: "h", ı: "i", ς: "σ" };

  /** @param {string} text */
  const spans = (text) => Array.from(text.matchAll(WORD), (m) => ({ text: m[0], start: m.index, end: m.index + m[0].length }));

  /** @param {string} word */
  const length = (word) => [...word].length;

  /** @param {string} word @param {number} n */
  const head = (word, n) => [...word].slice(0, n).join("");

  /** @param {string} word @param {number} n */
  const tail = (word, n) => [...word].slice(-n).join("");

  /** @param {string} word */
  function fold(word) {
    if (/^[a-z\d]{0,64}$/i.test(word)) return word.toLowerCase();
    const lower = word.normalize("NFKD").toLowerCase().replaceAll("и\u0306", "й");
    return head(lower.replace(DROPPED, "").replace(/./gu, (c) => RESPELLED[c] ?? c).normalize("NFC"), LONGEST_WORD);
  }

  /** @param {string} text */
  const folded = (text) => spans(text).map((span) => fold(span.text)).filter(Boolean);

  /** @param {string} text */
  const key = (text) => folded(text).join("");

  /** @param {string} word */
  const isLatin = (word) => /^[a-z]*$/.test(word);

  /**
   * Whether one typo turns one word into the other.
   * @param {string} one
   * @param {string} other
   */
  function near(one, other) {
    if (one === other || Math.abs(one.length - other.length) > 2) return false;
    let [a, b] = [[...one], [...other]];
    if (a.length < b.length) [a, b] = [b, a];
    if (a.length < 4) return false;
    while (b.length && a[0] === b[0]) a.shift(), b.shift();
    while (b.length && a.at(-1) === b.at(-1)) a.pop(), b.pop();
    return a.length === 1 || (a.length === 2 && b.length === 2 && a[0] === b[1] && a[1] === b[0]);
  }

  return { spans, length, head, tail, fold, folded, key, isLatin, near };
})();
