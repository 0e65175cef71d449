// The cards that a character has, and the lists of what is open to them.
import { button, make } from "../elements.js";
import { t, tNodes } from "../language.js";
import { keysAt, linkAt, textAt } from "../table.js";
import { notice } from "./notices.js";
import { ROWS_AT_ONCE, loadCard, printCards, starFor } from "./shared.js";

/** @import { Character } from "./character.js" */

/**
 * @param {Character} character
 * @param {(entry: SheetEntry) => void} remove
 */
export async function makeHave({ game: { view }, held: entries, granted }, remove) {
  /** @type {Map<string, {rank: number, stems: string[]}>} */
  const groups = new Map();
  for (const { table, row } of entries) {
    const column = table.fields.find(({ name }) => name === view.group_by);
    const key = column?.keys[keysAt(column, row)[0]];
    const rank = column && key ? column.words.indexOf(key) : -1;
    const title = key ?? (view.group_by ? t("Other") : table.plural);
    const group = groups.get(title) ?? { rank: rank < 0 ? Number.MAX_SAFE_INTEGER : rank, stems: [] };
    group.stems.push(table.stems[row]);
    groups.set(title, group);
  }
  const ordered = [...groups].sort(([, a], [, b]) => a.rank - b.rank);
  const sections = await Promise.all(ordered.map(async ([title, { stems }]) => {
    const cards = await Promise.all(stems.map((stem) => loadCard(stem, 4)));
    return make("section", {}, make("h3", {}, title), make("div", { class: "deck" }, ...cards.filter((card) => card !== null)));
  }));
  const header = make("header", {}, make("h2", {}, t("What you have")));
  if (entries.length === 0) return [header, make("p", { class: "hint" }, t("Make your choices, and star what you know. It gathers here."))];
  header.append(button(t("Print as cards"), () => printCards(ordered.flatMap(([, { stems }]) => stems))));
  // A link or an older sheet may star an entry of a kind that has no star to press.
  const stuck = entries.filter(({ stem, name }) => !granted.has(stem) && !starFor(stem, name)).map((entry) =>
    notice(tNodes("{name} does not follow from your choices.", make("b", {}, entry.name)), button(t("Remove it"), () => remove(entry))));
  return [header, ...stuck, ...sections];
}

/**
 * @param {ViewList} list
 * @param {KindTable} table
 * @param {{ready: number[], later: number[]}} selection
 */
export function makePicks(list, table, { ready, later }) {
  const columns = table.fields.filter((column) => column.shown).slice(0, 3);
  /** @param {number} row */
  const makeItem = (row) => make("li", {}, make("div", {}, linkAt(table, row), " ",
    make("small", {}, columns.map((column) => textAt(column, row)).filter(Boolean).join(" · "))),
  (!list.granted && starFor(table.stems[row], table.names[row])) || "");
  /** @param {number[]} rows */
  const makeItems = (rows) => {
    const items = make("ul");
    const more = button(t("Show more"), () => extend(), "button more");
    const extend = () => {
      items.append(...rows.slice(items.childElementCount, items.childElementCount + ROWS_AT_ONCE).map(makeItem));
      more.hidden = items.childElementCount === rows.length;
    };
    extend();
    return [items, more];
  };
  if (ready.length + later.length === 0) return [];
  const section = make("section", {}, make("h2", {}, list.title), make("div", { class: "ready" }, ...makeItems(ready)));
  if (later.length > 0) {
    const summary = make("summary", {}, t("Still to come"), " ", make("small", {}, String(later.length)));
    section.append(make("details", later.length <= 6 ? { class: "later", open: "" } : { class: "later" }, summary, ...makeItems(later)));
  }
  return [section];
}
