// A kind's list page: filtered and sorted, as a table or as cards.
import { readQuery, writeQuery, writeState } from "./address.js";
import { printCards } from "./deck.js";
import { button, derivedMark, make } from "./elements.js";
import { makeFilters } from "./filters.js";
import { locales, t } from "./language.js";
import { notLoaded } from "./missing.js";
import { starFor } from "./stars.js";
import { loadCard, loadTable } from "./store.js";
import { linkAt, textAt } from "./table.js";

/** More rows than this would slow every keystroke down; the rest come on request. */
export const ROWS_AT_ONCE = 200;

/**
 * @param {HTMLElement} host
 * @param {string} kind
 * @returns {Promise<void>}
 */
export async function startList(host, kind) {
  const table = await loadTable(kind).catch(() => undefined);
  host.querySelector(":scope > .notice")?.remove();
  // The rows that the page came with stay.
  if (!table) return host.prepend(notLoaded(t("The filters could not be loaded."), () => startList(host, kind)));
  const query = readQuery();
  /** The declared columns, and the one that the rows are sorted by. */
  let columns = table.fields;
  const count = make("span", { role: "status" });
  const results = make("div", { class: "results" });
  /** @type {number[]} */
  let rows = [];
  /** @type {number} The history keeps it, for Back and a reload. */
  let limit = history.state?.rows ?? ROWS_AT_ONCE;
  let drawings = 0;

  const changed = () => {
    limit = ROWS_AT_ONCE;
    writeQuery(query, { rows: limit });
    update();
  };
  /**
   * @param {string} name no field's, since it has a hyphen
   * @param {string} value
   */
  const set = (name, value) => {
    if (value) query.set(name, value);
    else query.delete(name);
    changed();
  };
  const filters = makeFilters(table, query, changed);

  const sortable = [{ name: "name", label: t("Name") }, ...table.fields];
  const order = make("select", { "aria-label": t("Order") }, new Option(t("Book order"), ""),
    ...sortable.flatMap(({ name, label }) => [
      new Option(t("By {column}", label), name), new Option(t("By {column}, reversed", label), "-" + name),
    ]));
  order.addEventListener("change", () => set("sort-by", order.value));
  const asCards = button(t("Cards"), () => set("show-as", query.has("show-as") ? "" : "cards"));

  const headers = sortable.map(({ name, label }) => ({
    name,
    cell: make("th", { scope: "col" }, button(label, () => set("sort-by", query.get("sort-by") === name ? "-" + name : name), "sort")),
  }));
  const body = make("tbody");
  const grid = make("div", { class: "scroll", tabindex: "0" },
    make("table", { class: "rows" }, make("thead", {}, make("tr", {}, ...headers.map(({ cell }) => cell))), body));
  const derived = new Map(table.fields.map((column) => [column, new Set(column.derived)]));
  /** @param {number} row */
  const makeRow = (row) => make("tr", {},
    make("th", { scope: "row" }, make("div", {}, linkAt(table, row), starFor(table.stems[row], table.names[row]) ?? "")),
    ...columns.map((column) => {
      const text = textAt(column, row);
      // On a phone there are no headings, so a value that does not speak for itself gets its label.
      const isBare = text && (!column.shown || /^(?:[−+]?[\d/.]+|\d*d\d.*|Yes|No)$/.test(text));
      return make("td", isBare ? { "data-label": column.label } : {}, text, ...(derived.get(column)?.has(row) ? [derivedMark()] : []));
    }));

  const more = button("", () => {
    limit *= 5;
    writeState({ rows: limit });
    draw();
  }, "button more");
  /** @type {() => Promise<void>} */
  const draw = async () => {
    const drawing = ++drawings;
    const shown = rows.slice(0, limit);
    let content = grid;
    if (rows.length === 0) {
      content = make("p", { class: "notice" }, t("Nothing passes all of these filters."));
    } else if (query.has("show-as")) {
      const cards = await Promise.all(shown.map((row) => loadCard(table.stems[row], 2))).catch(() => undefined);
      if (drawing !== drawings) return;
      content = cards
        ? make("div", { class: "deck" }, ...cards.filter((card) => card !== null))
        : notLoaded(t("The cards could not be loaded."), draw);
    } else {
      body.replaceChildren();
      for (const row of shown) body.append(makeRow(row));
    }
    // The table stays where it is, so that a heading keeps the focus.
    if (results.firstChild !== content) results.replaceChildren(content);
    more.hidden = shown.length === rows.length;
    more.textContent = t("Show more ({n} of {all} shown)", shown.length, rows.length);
  };

  const update = () => {
    const sortBy = query.get("sort-by") ?? "";
    rows = sortRows(table, filters.apply(), sortBy);
    order.value = sortBy;
    asCards.setAttribute("aria-pressed", String(query.has("show-as")));
    columns = table.fields.filter(({ name, shown }) => shown || name === sortBy.replace(/^-/, ""));
    for (const { name, cell } of headers) {
      cell.hidden = name !== "name" && !columns.some((column) => column.name === name);
      cell.ariaSort = sortBy === name ? "ascending" : sortBy === "-" + name ? "descending" : null;
    }
    printer.disabled = rows.length === 0;
    count.textContent = rows.length === table.names.length ? t("All {n}", rows.length) : t("{n} of {all}", rows.length, table.names.length);
    return draw();
  };

  const printer = button(t("Print as cards"), () => printCards(rows.map((row) => table.stems[row])));
  window.onbeforeprint = () => {
    if (!host.offsetParent) return;
    limit = rows.length;
    draw();
  };
  await update();
  host.replaceChildren(filters.element, make("div", { class: "toolbar" }, count, order, asCards, printer), results, more);
}

/** @type {WeakMap<KindTable, number[]>} */
const nameRanks = new WeakMap();

/**
 * @param {KindTable} table
 * @param {number[]} rows
 * @param {string} sortBy a field's name, after "-" to reverse it
 */
function sortRows(table, rows, sortBy) {
  const name = sortBy.replace(/^-/, "");
  const ranks = name === "name" ? rankNames(table) : table.fields.find((column) => column.name === name)?.rows;
  if (!ranks) return rows;
  const direction = name === sortBy ? 1 : -1;
  // An entry without the field comes last either way.
  return rows.sort((a, b) => Number(ranks[a] < 0) - Number(ranks[b] < 0) || direction * (ranks[a] - ranks[b]));
}

/** @param {KindTable} table */
function rankNames(table) {
  const ranks = nameRanks.get(table) ?? table.names.map(() => 0);
  if (!nameRanks.has(table)) {
    const { compare } = new Intl.Collator(locales(), { numeric: true });
    [...table.names.keys()].sort((a, b) => compare(table.names[a], table.names[b])).forEach((row, rank) => (ranks[row] = rank));
    nameRanks.set(table, ranks);
  }
  return ranks;
}
