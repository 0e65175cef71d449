// Reads the index that site/internal/search/export.go writes, a script at a time.
import { SINGLE } from "../address.js";
import { t } from "../language.js";
import * as SearchWords from "./words.js";

/**
 * @typedef {object} SearchField
 * @property {string} name
 * @property {string} label
 * @property {string[]} [spellings] the keys of its other labels, its prefix and its units
 * @property {string[]} [units] those that may follow a number
 * @property {string[]} [inner] the fields of words that are printed within it
 * @property {string[][][]} [vocabularies] each word as its spellings
 * @property {boolean} [number]
 * @property {boolean} [text]
 * @property {{kind: string, place: number}[]} [offered] the kinds that offer it as a filter, and its place among theirs
 *
 * @typedef {object} SearchCatalog
 * @property {string} language
 * @property {SearchField[]} fields
 * @property {boolean} [compounds]
 * @property {string[]} [fillers]
 * @property {string[]} [ruleWords] the fillers that only say that a rule is wanted
 * @property {{typed: string[], said: string[]}[]} [synonyms]
 * @property {string} shapes
 * @property {string} sizes
 * @property {number} nameLength
 * @property {number} textLength
 * @property {number} entries
 * @property {number} pageSize
 * @property {number} termShards
 * @property {number} letterShards
 *
 * @typedef {{id: string, name: string, url: string, kind: string, statLine: string, text: string}} SearchRecord
 * @typedef {{word: string, length: number, stem: string}} SearchForm
 */

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";
const VALUES = new Uint8Array(128);
[...DIGITS].forEach((digit, value) => (VALUES[digit.charCodeAt(0)] = value));

/** The strength of a key that is an alias. That of a name is greater. */
export const BY_ALIAS = 3;

/** The constants of bleve's BM25. */
const K1 = 1.2;
const B = 0.75;

/** @type {Map<string, Promise<any>>} */
const loading = new Map();
/** @type {Map<string, SearchForm[]>} */
const lexicons = new Map();
/** @type {SearchCatalog} */
let catalog;

/** @type {Map<string, string | object> | undefined} The single file's scripts by name, each as JSON until it is first read. */
let held;

/** The single file has the text of each script on a line. @param {string} name */
function readHeld(name) {
  held ??= new Map((document.getElementById("_search-index")?.textContent ?? "").split("\n").map((line) => {
    const [start = "", its = ""] = /^.*?\)\.(\w+)=/.exec(line) ?? [];
    return [its, line.slice(start.length, -1)];
  }));
  const data = held.get(name);
  if (data === undefined) throw new Error(t("part of the search index is missing: copy the whole file again"));
  if (typeof data === "string") held.set(name, JSON.parse(data));
  return held.get(name);
}

/**
 * A script element is the only way to read a file from file://.
 * @param {string} name
 * @returns {Promise<any>}
 */
async function load(name) {
  if (SINGLE) return readHeld(name);
  const loaded = () => Reflect.get(self, "RulewrightIndex")?.[name];
  if (loaded()) return loaded();
  if (!loading.has(name)) {
    const script = document.createElement("script");
    script.src = `${document.documentElement.dataset.root ?? ""}assets/search/${name}.js`;
    const arrival = new Promise((resolve, reject) => {
      script.onload = script.onerror = () => {
        script.remove();
        loading.delete(name);
        if (loaded()) resolve(loaded());
        else reject(new Error(t("part of the search index could not be loaded: reload the page, or copy the whole folder again")));
      };
    });
    loading.set(name, arrival);
    document.head.append(script);
  }
  return loading.get(name);
}

/** Must have resolved before anything else here is called. */
export async function open() {
  catalog = await load("catalog");
  return catalog;
}

/** @param {string} prefix @param {string} letters @param {number} count */
function shardName(prefix, letters, count) {
  let hash = 0;
  for (const letter of letters) hash = (Math.imul(hash, 31) + (letter.codePointAt(0) ?? 0)) >>> 0;
  return prefix + (hash % count);
}

/** @param {string} term */
const byLetter = (term) => shardName("l", SearchWords.head(term, 1), catalog.letterShards);

/** @param {string} term */
const byStart = (term) => shardName("t", SearchWords.head(term, 3), catalog.termShards);

/** @param {string} shard @param {string} name @returns {Promise<Record<string, string>>} */
const part = async (shard, name) => (await load(shard))[name] ?? {};

/** @param {number} doc */
export const nameLength = (doc) => VALUES[catalog.shapes.charCodeAt(doc)] >> 1;

/** @param {number} doc */
export const isRule = (doc) => (VALUES[catalog.shapes.charCodeAt(doc)] & 1) === 1;

/** @param {number} doc */
function textLength(doc) {
  const size = VALUES[catalog.sizes.charCodeAt(doc)];
  return (size * (size + 1)) / 2 + 1;
}

/** @param {string} list @param {(doc: number, frequency: number) => void} visit */
export function postings(list, visit) {
  let at = 0;
  const next = () => {
    for (let n = 0, shift = 0; ; shift += 5) {
      const digit = VALUES[list.charCodeAt(at++)];
      n |= (digit & 31) << shift;
      if (!(digit & 32)) return n;
    }
  };
  for (let doc = 0; at < list.length; ) {
    const step = next();
    doc += step >> 1;
    visit(doc, step & 1 ? next() : 1);
  }
}

/**
 * Visits the documents that have each stem, with their BM25 score.
 * @template {{stem: string}} Wanted
 * @param {"name" | "text"} field
 * @param {Wanted[]} all
 * @param {(wanted: Wanted, doc: number, score: number) => void} visit
 */
export async function scores(field, all, visit) {
  const [shardOf, lengthOf, average] =
    field === "name" ? [byLetter, nameLength, catalog.nameLength] : [byStart, textLength, catalog.textLength];
  const shards = all.map(({ stem }) => shardOf(stem));
  const parts = await Promise.all([...new Set(shards)].map(async (shard) => [shard, await part(shard, field)]));
  const lists = Object.fromEntries(parts);
  all.forEach((wanted, i) => {
    const list = lists[shards[i]][wanted.stem];
    if (typeof list !== "string") return;
    let having = 0;
    postings(list, () => having++);
    const idf = Math.log(1 + (catalog.shapes.length - having + 0.5) / (having + 0.5));
    postings(list, (doc, frequency) => {
      const tf = Math.sqrt(frequency);
      visit(wanted, doc, (idf * tf * K1) / (tf + K1 * (1 - B + B * (lengthOf(doc) / average))));
    });
  });
}

/** The postings of the whole names that start with the same three letters. @param {string} key */
export async function keys(key) {
  const start = SearchWords.head(key, 3);
  return Object.entries(await part(byStart(key), "key")).filter(([other]) => other.startsWith(start));
}

/** A field's values, with their postings. @param {SearchField} field */
export const facets = (field) => part("f" + catalog.fields.indexOf(field), "facets");

/** @param {string} shard @returns {Promise<SearchForm[]>} */
async function lexicon(shard) {
  const endings = await part(shard, "words");
  const forms =
    lexicons.get(shard) ??
    Object.keys(endings).map((word) => {
      const length = SearchWords.length(word);
      const ending = endings[word] || "0";
      return { word, length, stem: SearchWords.head(word, length - VALUES[ending.charCodeAt(0)]) + ending.slice(1) };
    });
  lexicons.set(shard, forms);
  return forms;
}

/** The book's words with the same first letter, and perhaps others. @param {string} word */
export const wordsByStart = (word) => lexicon(byLetter(word));

/** Those with the same last two letters, and perhaps others. @param {string} word */
export const wordsByEnd = (word) => lexicon(shardName("e", SearchWords.tail(word, 2), catalog.letterShards));

export const shortWords = () => lexicon("short");

export const allWords = async () => (await Promise.all(Array.from({ length: catalog.letterShards }, (_, n) => lexicon("e" + n)))).flat();

/** @param {number} doc @returns {Promise<SearchRecord>} */
export async function record(doc) {
  const page = await load("p" + Math.floor(doc / catalog.pageSize));
  const [id, name, url, kind, statLine, text] = page[doc % catalog.pageSize];
  return { id, name, url: url || id + ".html", kind, statLine, text };
}
