// Splits and folds words exactly as internal/fold/fold.go does.

const LONGEST_WORD = 64;
export const SHORT_WORD = 3;
const UNSPACED = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"].map((s) => `\\p{sc=${s}}`).join("");
const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}]\\p{M}*`;
const JOINING = "(?:['`’‘´\\u00ad\\u2060]|\\u200c|\\u200d)";
const WORD = new RegExp(`${LETTER}(?:${JOINING}?${LETTER})*|[\\p{L}\\p{N}]\\p{M}*`, "gu");
const ELIDED = new Set(
  "c d j l m n s t qu jusqu lorsqu puisqu quoiqu un all dall dell nell sull coll quest quell nessun ciascun senz tutt".split(" "));
const VOWELS = "aeiouyhàáâäæèéêëìíîïòóôöœùúûü";
const DROPPED = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|[\ufe00-\ufe0f]|\u0640|\u0670|ʼ|[^\p{L}\p{M}\p{N}]/gu;

/** @type {Record<string, string>} */
const RESPELLED = { ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", þ: "th", ł: "l", ħ: "h", ı: "i", ς: "σ" };

/** @param {string} text */
export const spans = (text) => [...text.matchAll(WORD)].flatMap((match) => parted(match[0], match.index));

/**
 * Parts the two words of an elision, such as "dell'arco".
 * @param {string} text
 * @param {number} start
 * @returns {{text: string, start: number, end: number}[]}
 */
function parted(text, start) {
  const at = text.search(/['’]/);
  if (at < 0 || !ELIDED.has(text.slice(0, at).toLowerCase()) || !VOWELS.includes(text[at + 1].toLowerCase()[0])) {
    return [{ text, start, end: start + text.length }];
  }
  return [{ text: text.slice(0, at), start, end: start + at }, ...parted(text.slice(at + 1), start + at + 1)];
}

/** A word as something to index by letter: most strings already are. @param {string} word */
const letters = (word) => (/[\ud800-\udbff]/.test(word) ? [...word] : word);

/** @param {string} word */
export const length = (word) => letters(word).length;

/** @param {string} word @param {number} from @param {number} [to] */
function cut(word, from, to) {
  const part = letters(word).slice(from, to);
  return typeof part === "string" ? part : part.join("");
}

/** @param {string} word @param {number} n */
export const head = (word, n) => cut(word, 0, n);

/** @param {string} word @param {number} n */
export const tail = (word, n) => cut(word, -n);

/** @param {string} word */
export function fold(word) {
  if (/^[a-z\d]{0,64}$/i.test(word)) return word.toLowerCase();
  const lower = word.normalize("NFKD").toLowerCase().replaceAll("и\u0306", "й");
  return head(lower.replace(DROPPED, "").replace(/./gu, (c) => RESPELLED[c] ?? c).normalize("NFC"), LONGEST_WORD);
}

/** @param {string} text */
export const folded = (text) => spans(text).map((span) => fold(span.text)).filter(Boolean);

/** @param {string} text */
export const key = (text) => folded(text).join("");

/** @param {string} word */
export const isLatin = (word) => /^[a-z]*$/.test(word);

/**
 * Whether one typo turns one word into the other.
 * @param {string} one
 * @param {string} other
 */
export function oneTypo(one, other) {
  if (one === other || Math.abs(one.length - other.length) > 2) return false;
  let [a, b] = [letters(one), letters(other)];
  if (a.length < b.length) [a, b] = [b, a];
  let from = 0, to = b.length;
  const extra = a.length - b.length;
  while (from < to && a[from] === b[from]) from++;
  while (from < to && a[to - 1 + extra] === b[to - 1]) to--;
  return to - from + extra === 1 || (!extra && to - from === 2 && a[from] === b[from + 1] && a[from + 1] === b[from]);
}

/** Whether two words, not both short, are one typo apart. @param {string} one @param {string} other */
export const near = (one, other) => oneTypo(one, other) && Math.max(length(one), length(other)) > SHORT_WORD;
