// The game master's page: several stat blocks through a fight. Each is a small sheet, kept as a query inside the page's.
import { button, make } from "../elements.js";
import { t } from "../language.js";
import { foldText, linkAt } from "../table.js";
import { LONGEST, setAll, workOut } from "./character.js";
import { freeName, nameOf } from "./characters.js";
import { forgetfulNotices } from "./notices.js";
import { group, keyed, noticeList, noticesFor, numberField, still, textField, undoLine } from "./parts.js";
import { NAME, ownSheet, setShownSheet } from "./shared.js";
import { trackSteps } from "./steps.js";
import { trackerRow } from "./trackers.js";

/** @import { Game } from "./game.js" */
/** @import { Part } from "./parts.js" */
/** @import { Take } from "./steps.js" */

/** The page's state has each member under this and a number. A member's has its entry's stem under ENTRY. */
const MEMBER = "my-member-";
const ENTRY = "my-entry";

const MOST_MATCHES = 8;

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
  const steps = trackSteps(sheet, () => draw());
  /** @param {SheetEntry} [entry] */
  const add = (entry) => steps.take(t("Added"), (state) => addMember(game, state, entry));
  const clear = button(t("Clear the fight"), () =>
    steps.take(t("Cleared"), (state) => memberKeys(state).forEach((key) => state.delete(key))));
  const page = group(make("div", {}, ...forgetfulNotices(), finder(game, add, clear)), [
    undoLine(steps, t("Add each one that joins the fight.")),
    keyed(make("div", { class: "roster" }), ({ state }) => memberKeys(state).map((key) => [key + memberOf(state, key).get(ENTRY), key]),
      (key) => memberCard(game, key, memberOf(sheet.read(), key), steps.take)),
  ]);
  const draw = () => page.draw(workOut(game, sheet.read()));
  setShownSheet({ sheet, changed: draw });
  draw();
  host.replaceChildren(page.element);
}

/**
 * A field to type a name in, and a button that adds each match. Enter adds the first.
 * @param {Game} game
 * @param {(entry?: SheetEntry) => void} add
 * @param {HTMLElement} clear
 */
function finder(game, add, clear) {
  const all = [...game.entries.values()].map((entry) => ({ entry, name: foldText(entry.name) }));
  const field = make("input", {
    type: "search", placeholder: t("Find by name"), "aria-label": t("Find a stat block"), autocomplete: "off",
  });
  const matches = make("div", { class: "matches" });
  const note = make("p", { class: "advice", role: "status" });
  const find = () => {
    const [words, typed] = [field.value.split(/\s+/).map(foldText), foldText(field.value)];
    if (!typed && all.length > MOST_MATCHES) return [];
    // The whole name comes first, then those that start so.
    const rank = (/** @type {{name: string}} */ { name }) => Number(name !== typed) + Number(!name.startsWith(typed));
    return all.filter(({ name }) => words.every((word) => name.includes(word))).sort((a, b) => rank(a) - rank(b));
  };
  const draw = () => {
    const found = find();
    const buttons = found.slice(0, MOST_MATCHES).map(({ entry }) => button(t("Add {name}", entry.name), () => add(entry)));
    matches.replaceChildren(...buttons, button(t("Add someone else"), () => add()));
    if (found.length > MOST_MATCHES) note.textContent = t("Type more to narrow down {n} names.", found.length);
    else note.textContent = field.value.trim() && found.length === 0 ? t("No stat block has that name.") : "";
  };
  field.addEventListener("input", draw);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && find().length > 0 && add(find()[0].entry));
  draw();
  return make("div", {}, make("div", { class: "characters" }, field, clear), note, matches);
}

/**
 * @param {Game} game
 * @param {URLSearchParams} state
 * @param {SheetEntry} [entry]
 */
function addMember(game, state, entry) {
  const keys = memberKeys(state);
  const name = freeName(entry?.name ?? t("Someone"), keys.map((key) => memberOf(state, key)));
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
  const take = (label, change, run) => takeOnPage(`${name} · ${label}`, (state) => {
    const member = memberOf(state, key);
    const told = change(member);
    state.set(key, String(member));
    return told;
  }, run && key + run);
  const entry = game.entries.get(first.get(ENTRY) ?? "");
  const title = entry ? linkAt(entry.table, entry.row) : make("span");
  const remove = button(t("Remove"), () => takeOnPage(t("Removed {name}", name), (state) => state.delete(key)));
  const fields = group(make("div", { class: "choices scores" }), [
    textField(NAME, t("Name"), make("input", { maxlength: String(LONGEST[NAME]) }), take),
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
    remove.setAttribute("aria-label", t("Remove {name}", name));
    const shown = member.numbers.filter(({ in_play, now }) => in_play && now !== undefined);
    summary.textContent = [...shown.map(({ label, now }) => `${label} ${now}`), t("Edit")].join(" · ");
    card.draw(member);
  } };
}
