// The top of a sheet: what is needed in a turn.
import { button, make } from "../elements.js";
import { t } from "../language.js";
import { linkAt, textAt } from "../table.js";
import { amountsOf, end, usesOf } from "./actions.js";
import { fillIn } from "./character.js";
import { choiceField, group, keyed, noticeList, noticesFor, printNumber } from "./parts.js";
import { rollNumber, takeAction } from "./rolls.js";
import { trackerRow } from "./trackers.js";

/** @import { Character } from "./character.js" */
/** @import { Game } from "./game.js" */
/** @import { Part } from "./parts.js" */
/** @import { Steps, Take } from "./steps.js" */

/**
 * @param {Game} game
 * @param {Steps} steps
 */
export function turnPanel(game, steps) {
  const { view } = game;
  const { take } = steps;
  const actions = view.actions ?? [];
  /** @type {(entries: SheetEntry[]) => [string, SheetEntry][]} */
  const byStem = (entries) => entries.map((entry) => [entry.stem, entry]);
  /** @param {Character} character */
  const usable = (character) => character.held.filter((entry) => actions.some((action) => isOffered(character, action, entry)));
  // A tracker that only takes another's overflow was declared before it, but reads better after it.
  const spills = (/** @type {ViewTracker} */ { name }) => Number(view.trackers?.some(({ overflow }) => overflow === name));
  const trackers = [...view.trackers ?? []].sort((a, b) => spills(a) - spills(b));
  const shown = (view.numbers ?? []).filter(({ in_play, fixed, roll }) => in_play || fixed || roll);
  // The plain numbers come first, and then those of each roll.
  const rows = [...new Set([undefined, ...shown.map(({ roll }) => roll)])];
  return group(make("section", { class: "turn", "aria-label": t("In play") }), [
    group(make("div"), trackers.map((tracker) => trackerRow(game, tracker, take))),
    noticeList(view, "states", (character) => noticesFor(character, view.states)),
    ...rows.map((row) => vitals(steps, shown.filter(({ roll }) => roll === row))),
    adviceOn(shown),
    group(make("div", { class: "moves" }), [
      ...(view.choices ?? []).filter((choice) => choice.in_play).map((choice) => choiceField(game, choice, take)),
      ...actions.filter((action) => !action.kinds).map((action) => actionButton(action, steps)),
    ]),
    keyed(make("ul", { class: "ongoing" }), ({ ongoing }) => byStem(ongoing), (entry) => ongoingRow(game, entry, take)),
    keyed(make("ul", { class: "uses" }), (character) => byStem(usable(character)), (entry) => entryRow(game, entry, steps)),
  ]);
}

/**
 * The numbers that a turn needs. One that has a roll is a button.
 * @param {Steps} steps
 * @param {ViewNumber[]} numbers
 * @returns {Part}
 */
function vitals(steps, numbers) {
  return group(make("div", { class: "vitals" }), numbers.map((declared) => {
    const value = make("b");
    const element = declared.roll ? button("", () => {}) : make("span");
    element.dataset.number = declared.name;
    element.append(make("small", {}, declared.label), " ", value);
    return { element, draw(/** @type {Character} */ character) {
      value.textContent = printNumber(character.numbers.find(({ name }) => name === declared.name)?.now, declared.signed);
      if (declared.roll) element.onclick = () => rollNumber(character, steps, declared);
    } };
  }));
}

/**
 * Names the fields that would give the numbers that are missing.
 * @param {ViewNumber[]} shown
 * @returns {Part}
 */
function adviceOn(shown) {
  const element = make("p", { class: "advice" });
  return { element, draw({ numbers }) {
    const advice = fillIn(numbers.filter(({ name }) => shown.some((number) => number.name === name)).flatMap(({ blanks }) => blanks));
    element.textContent = advice && t("For the numbers that are missing, {advice}", advice);
  } };
}

/**
 * A button that only a blank field would hide stays, and names that field when it is tapped.
 * @param {Character} character
 * @param {ViewAction} action
 * @param {SheetEntry} [entry]
 */
function isOffered(character, action, entry) {
  if (entry && !action.kinds?.includes(entry.kind)) return false;
  const about = { it: entry?.facts };
  return character.holds(action.when, about) || character.blanksRead(action.when, about).length > 0;
}

/** @param {ReturnType<typeof amountsOf>} amounts */
const printPrice = (amounts) => amounts.map(({ tracker, amount }) => `${tracker.label} ${printNumber(amount, true)}`).join(", ");

/**
 * @param {ViewAction} action
 * @param {Steps} steps
 * @param {SheetEntry} [entry]
 * @returns {Part}
 */
function actionButton(action, steps, entry) {
  const label = entry ? `${action.label} ${entry.name}` : action.label;
  const element = make("button", { type: "button", class: "button", "aria-label": label, title: action.description ?? "" }, action.label);
  return { element, draw(character) {
    element.hidden = !isOffered(character, action, entry);
    element.onclick = () => takeAction(character, steps, action, entry);
  } };
}

/**
 * @param {Game} game
 * @param {SheetEntry} entry
 * @param {Steps} steps
 * @returns {Part}
 */
function entryRow(game, entry, steps) {
  const actions = (game.view.actions ?? []).filter(({ kinds }) => kinds?.includes(entry.kind));
  const note = make("small");
  const row = make("li", { "data-stem": entry.stem }, make("div", {}, linkAt(entry.table, entry.row), " ", note));
  const buttons = group(row, actions.map((action) => actionButton(action, steps, entry)));
  const column = entry.table.fields.find(({ name }) => name === game.view.group_by);
  return { element: row, draw(character) {
    buttons.draw(character);
    const first = actions.find((action) => isOffered(character, action, entry)) ?? actions[0];
    const uses = usesOf(character, first, entry);
    const count = uses && (uses.most === undefined
      ? t("used {n}, {limit}", uses.used, uses.text)
      : t("used {n} of {most} per {period}", uses.used, uses.most, t(uses.per)));
    const price = printPrice(amountsOf(character, first.change, { it: entry.facts }));
    note.textContent = [column && textAt(column, entry.row), price, count].filter(Boolean).join(" · ");
  } };
}

/**
 * @param {Game} game
 * @param {SheetEntry} entry
 * @param {Take} take
 * @returns {Part}
 */
function ongoingRow(game, entry, take) {
  const note = make("small");
  const stop = button(t("End"), () => take(t("End {name}", entry.name), (state) => void end(state, entry)));
  stop.setAttribute("aria-label", t("End {name}", entry.name));
  const upkeep = game.view.actions?.find((action) => action.upkeep)?.upkeep;
  return { element: make("li", {}, make("div", {}, linkAt(entry.table, entry.row), " ", note), stop), draw(character) {
    const price = printPrice(amountsOf(character, upkeep, { it: entry.facts }));
    note.textContent = (game.view.ongoing_label ?? t("Ongoing")) + (price && " · " + t("upkeep: {price}", price));
  } };
}
