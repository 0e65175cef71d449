// A list's filters: which rows pass, and the controls that say so. The query has all that is chosen.
import { writeState } from "./address.js";
import { button, make } from "./elements.js";
import { t } from "./language.js";
import { nameFilter } from "./names.js";

/**
 * @param {KindTable} table
 * @param {URLSearchParams} query
 * @param {() => void} changed
 */
export function makeFilters(table, query, changed) {
  const namesLike = nameFilter(table.names);
  // No field can be called "name".
  const nameBox = make("input", {
    type: "text", class: "by-name", placeholder: t("Filter by name"), "aria-label": t("Filter by name"), autocomplete: "off",
  });
  nameBox.addEventListener("input", () => {
    if (nameBox.value) query.set("name", nameBox.value);
    else query.delete("name");
    changed();
  });

  /**
   * Returns the options that the query chooses. An address may spell one in any of its ways.
   * @param {ListColumn} column
   */
  const chosenOf = (column) =>
    [...new Set(query.getAll(column.name).map((key) => column.keys[column.options[column.keys.indexOf(key)]] ?? key))];
  /**
   * @param {ListColumn} column
   * @param {string} key
   */
  const toggle = (column, key) => {
    const chosen = chosenOf(column);
    query.delete(column.name);
    const keys = chosen.includes(key) ? chosen.filter((other) => other !== key) : [...chosen, key];
    for (const other of keys) query.append(column.name, other);
    changed();
  };

  // An address may filter by a field that the list does not offer.
  const names = new Set([...table.filters, ...query.keys()]);
  const facets = [...names].flatMap((name) => table.fields.filter((column) => column.name === name)).map((column) => {
    const options = [...new Set(column.options)].sort((a, b) => a - b).map((option) => {
      const key = column.keys[option];
      const box = make("input", { type: "checkbox", name: column.name, value: key });
      box.addEventListener("change", () => toggle(column, key));
      const count = make("small");
      return { option, box, count, label: make("label", {}, box, make("span", {}, textOf(column, key)), " ", count) };
    });
    const group = make("div", { role: "group", "aria-label": column.label });
    for (const option of options) group.append(option.label);
    const byValue = column.values.map(({ keys }) => [...new Set(keys.map((key) => column.options[key]))]);
    const optionsAt = (/** @type {number} */ row) => byValue[column.rows[row]] ?? [];
    const menu = make("details", { name: "filter" }, make("summary", {}, column.label), group);
    menu.open = history.state?.menu === column.name;
    menu.addEventListener("toggle", () => menu.offsetParent && writeState({ menu: facets.find(({ menu }) => menu.open)?.column.name }));
    return { column, options, optionsAt, menu };
  });

  const chips = make("p", { class: "chips" });
  const clear = () => {
    for (const name of ["name", ...facets.map(({ column }) => column.name)]) query.delete(name);
    changed();
    nameBox.focus();
  };

  /**
   * @param {ListColumn} column
   * @param {string} key
   * @param {HTMLElement} menu
   */
  const makeChip = (column, key, menu) => {
    const chip = button(`${column.label}: ${textOf(column, key)}`, () => {
      const place = [...chips.children].indexOf(chip);
      toggle(column, key);
      // The focus goes to a neighbour, or else to the chip's menu, which on a phone may be folded away.
      const left = [...chips.querySelectorAll("button")].filter((other) => other.matches(".chip"));
      (left[place] ?? left.at(-1) ?? (menu.offsetParent ? menu.querySelector("summary") : unfold))?.focus();
    }, "chip");
    chip.title = t("Remove this filter");
    return chip;
  };

  /** Returns the rows that pass, and shows how many each option would give. */
  const apply = () => {
    const typed = query.get("name") ?? "";
    if (nameBox.value !== typed) nameBox.value = typed;
    const named = namesLike(typed);
    const tallies = facets.map(({ column, optionsAt }) => ({
      optionsAt,
      chosen: chosenOf(column).map((key) => column.keys.indexOf(key)),
      counts: column.keys.map(() => 0),
    }));
    const active = tallies.filter(({ chosen }) => chosen.length > 0);
    const rows = [];
    for (let row = 0; row < table.names.length; row++) {
      if (named && !named[row]) continue;
      const failed = active.filter(({ optionsAt, chosen }) => !optionsAt(row).some((option) => chosen.includes(option)));
      if (failed.length > 1) continue;
      if (failed.length === 0) rows.push(row);
      // A filter's own choices do not narrow its counts, since they add up.
      for (const { optionsAt, counts } of failed.length ? failed : tallies) for (const option of optionsAt(row)) counts[option]++;
    }

    chips.replaceChildren();
    facets.forEach(({ column, options, menu }, i) => {
      const { chosen, counts } = tallies[i];
      menu.classList.toggle("active", chosen.length > 0);
      for (const { option, box, count, label } of options) {
        box.checked = chosen.includes(option);
        count.textContent = `(${counts[option]})`;
        label.classList.toggle("empty", counts[option] === 0);
      }
      chips.append(...chosenOf(column).map((key) => makeChip(column, key, menu)));
    });
    if (active.length || typed) chips.append(button(t("Clear all"), clear, "plain"));
    return rows;
  };

  // On a phone the menus would fill the first screen, so they wait behind a button.
  const unfold = button(t("Filters"), () => {
    const unfolded = unfold.getAttribute("aria-expanded") !== "true";
    unfold.setAttribute("aria-expanded", String(unfolded));
    writeState({ unfolded });
  }, "button unfold");
  unfold.setAttribute("aria-expanded", String(Boolean(history.state?.unfolded)));
  unfold.hidden = facets.length === 0;
  const menus = make("div", { class: "filters" }, nameBox, unfold, ...facets.map(({ menu }) => menu));
  return { element: make("div", { class: "controls" }, menus, chips), apply };
}

/**
 * Returns a key as a reader knows it: the number 0.25 as the book's 1/4.
 * @param {ListColumn} column
 * @param {string} key
 */
function textOf(column, key) {
  const index = column.numeric && key.includes(".") ? column.keys.indexOf(key) : -1;
  return column.values[index]?.text ?? key;
}

export function startFilterMenus() {
  const openMenu = () => /** @type {HTMLDetailsElement | null} */ (document.querySelector(".filters details[open]"));
  document.addEventListener("click", ({ target }) => {
    const menu = openMenu();
    if (menu && target instanceof Node && !menu.contains(target)) menu.open = false;
  });
  document.addEventListener("keydown", (event) => {
    const menu = openMenu();
    if (!menu || event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}
