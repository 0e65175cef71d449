// The game master's page: several stat blocks through a fight. Each is a small sheet, kept as a query inside the page's.
import { button, make } from "../elements.js";
import { linkAt } from "../table.js";
import { LONGEST, setAll, workOut } from "./character.js";
import { freeName, nameOf } from "./characters.js";
import { forgetfulNotices } from "./notices.js";
import { group, keyed, noticeList, noticesFor, numberField, still, textField, trackerRow, undoLine } from "./parts.js";
import { NAME, ownSheet, setShownSheet } from "./shared.js";
import { trackSteps } from "./steps.js";

/** @import { Game } from "./game.js" */
/** @import { Part } from "./parts.js" */
/** @import { Take } from "./steps.js" */

/** The page's state has each member under this and a number. A member's has its entry's stem under ENTRY. */
const MEMBER = "my-member-";
const ENTRY = "my-entry";

/** @param {URLSearchParams} state */
const memberKeys = (state) => [...state.keys()].filter((key) => key.startsWith(MEMBER));

/** @type {(state: URLSearchParams, key: string) => URLSearchParams} */
const memberOf = (state, key) => new URLSearchParams(state.get(key) ?? "");

/**
 * @param {HTMLElement} host
 * @param {Game} game
 */
export function startRoster(host, game) {
  const sheet = ownSheet(game.view);
  const steps = trackSteps(sheet, true, () => draw());
  const select = make("select", { "aria-label": "Stat block to add" }, ...[...game.tables.values()].map((table) =>
    make("optgroup", { label: table.plural }, ...table.stems.map((stem, row) => new Option(table.names[row], stem)))),
  new Option("Someone else", ""));
  const add = button("Add", () => steps.take("Added", (state) => addMember(game, state, game.entries.get(select.value))), "button primary");
  const clear = button("Clear", () => steps.take("Cleared", (state) => memberKeys(state).forEach((key) => state.delete(key))));
  const page = group(make("div", {}, ...forgetfulNotices(), make("div", { class: "characters" }, select, add, clear)), [
    undoLine(steps, "Add each one that joins the fight."),
    keyed(make("div", { class: "roster" }), ({ state }) => memberKeys(state).map((key) => [key + memberOf(state, key).get(ENTRY), key]),
      (key) => memberCard(game, key, memberOf(sheet.read(), key), steps.take)),
  ]);
  const draw = () => page.draw(workOut(game, sheet.read()));
  setShownSheet({ sheet, changed: draw });
  draw();
  host.replaceChildren(page.element);
}

/**
 * @param {Game} game
 * @param {URLSearchParams} state
 * @param {SheetEntry} [entry]
 */
function addMember(game, state, entry) {
  const keys = memberKeys(state);
  const name = freeName(entry?.name ?? "Someone", keys.map((key) => memberOf(state, key)));
  const member = new URLSearchParams({ [NAME]: name });
  setAll(member, ENTRY, [entry?.stem ?? ""]);
  for (const number of game.view.numbers ?? []) {
    const printed = entry?.facts[number.name];
    if (typeof printed === "number") member.set(number.name, String(printed));
  }
  state.set(MEMBER + (1 + Math.max(0, ...keys.map((key) => Number(key.slice(MEMBER.length))))), String(member));
  return [name];
}

/**
 * @param {Game} game
 * @param {string} key
 * @param {URLSearchParams} first is its state when it is made
 * @param {Take} takeOnPage
 * @returns {Part}
 */
function memberCard(game, key, first, takeOnPage) {
  const { view } = game;
  let name = "";
  /** @type {Take} */
  const take = (label, change, field) => takeOnPage(`${name} · ${label}`, (state) => {
    const member = memberOf(state, key);
    const told = change(member);
    state.set(key, String(member));
    return told;
  }, field && key + field);
  const entry = game.entries.get(first.get(ENTRY) ?? "");
  const title = entry ? linkAt(entry.table, entry.row) : make("span");
  const remove = button("Remove", () => takeOnPage(`Removed ${name}`, (state) => state.delete(key)));
  const fields = group(make("div", { class: "choices scores" }), [
    textField(NAME, "Name", make("input", { maxlength: String(LONGEST[NAME]) }), take),
    ...(view.numbers ?? []).filter((number) => !number.fixed).map((number) => numberField(number, take)),
  ]);
  const summary = make("summary");
  const card = group(make("section", {}, make("header", {}, make("h2", {}, title), remove)), [
    ...(view.trackers ?? []).map((tracker) => trackerRow(game, tracker, take)),
    noticeList(view, "states", (character) => noticesFor(character, view.states)),
    group(make("details", entry ? {} : { open: "" }), [still(summary), fields]),
  ]);
  return { element: card.element, draw({ state }) {
    const member = workOut(game, memberOf(state, key));
    title.textContent = name = nameOf(member.state);
    remove.setAttribute("aria-label", `Remove ${name}`);
    const shown = member.numbers.filter(({ in_play, now }) => in_play && now !== undefined);
    summary.textContent = [...shown.map(({ label, now }) => `${label} ${now}`), "Edit"].join(" · ");
    card.draw(member);
  } };
}
