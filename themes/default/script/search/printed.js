// Finds numbers that are typed as a card prints them, such as "CR 2" and "3 AP", as internal/query/printed.go does.
import { MOST_PARTS_OF_NAME, fieldAfter, keysOf } from "./fields.js";
import { NUMBERS } from "./filter.js";

/** @import { SearchCatalog, SearchField } from "./index.js" */
/** @import { SearchFilter } from "./query.js" */

const AMOUNT = /^\(?(\p{L}*)([-+]?\d(?:[\d./–-]*\d)?)(\p{L}*)[.,;)]*$/u;
/** @type {Record<string, string>} */
const FRACTIONS = { "½": "1/2", "¼": "1/4", "⅛": "1/8" };

/** @param {SearchCatalog} catalog @param {string} start @param {string[]} following */
function fieldOfUnit(catalog, start, following) {
  for (let taken = Math.min(following.length, MOST_PARTS_OF_NAME); taken >= 0; taken--) {
    const keys = keysOf(catalog, [start, ...following.slice(0, taken)]);
    const field = catalog.fields.find((f) => f.number && f.units?.some((unit) => keys.includes(unit)));
    if (field) return { field, taken };
  }
}

/** Those numbers as filters, and the other parts. @param {SearchCatalog} catalog @param {string[]} parts */
export function printedValues(catalog, parts) {
  /** @type {SearchFilter[]} */
  const filters = [];
  /** @type {string[]} */
  let rest = [];
  for (let i = 0; i < parts.length; i++) {
    const [, before, number = "", after] = AMOUNT.exec(parts[i].replace(/[½¼⅛]/g, (c) => FRACTIONS[c])) ?? [];
    const add = (/** @type {SearchField} */ field) => filters.push({ field, not: false, comparison: "", values: [number] });
    const labelled = NUMBERS.test(number) && !after ? fieldAfter(catalog, rest, before) : undefined;
    const counted = NUMBERS.test(number) && !before ? fieldOfUnit(catalog, after, parts.slice(i + 1)) : undefined;
    if (labelled?.field.number) {
      add(labelled.field);
      rest = labelled.others;
    } else if (counted) {
      add(counted.field);
      i += counted.taken;
    } else {
      rest.push(parts[i]);
    }
  }
  return { filters, rest };
}
