// Reads the table of a kind's entries.
/* global hrefOf, make */
/* exported keysAt, textAt, linkAt, foldText */

/**
 * @param {ListColumn} column
 * @param {number} row
 */
function keysAt(column, row) {
  return column.values[column.rows[row]]?.keys ?? [];
}

/**
 * @param {ListColumn} column
 * @param {number} row
 */
function textAt(column, row) {
  return column.values[column.rows[row]]?.text ?? "";
}

/**
 * @param {KindTable} table
 * @param {number} row
 */
function linkAt(table, row) {
  return make("a", { class: "ref", href: hrefOf(table.stems[row] + ".html") }, table.names[row]);
}

/**
 * Drops what a reader would not trouble to type: capitals, accents and punctuation.
 * @param {string} text
 */
function foldText(text) {
  return text.normalize("NFD").toLowerCase().replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, "");
}
