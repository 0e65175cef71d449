// The buttons of a sheet that may roll: what they give the roll, and what they make of its results.
import { t } from "../language.js";
import { applyEffects, perform, rolls } from "./actions.js";
import { fillIn, workOut } from "./character.js";
import { DONE } from "./shared.js";
import { newAction } from "./steps.js";

/** @import { About, Character } from "./character.js" */
/** @import { Steps } from "./steps.js" */

/**
 * An input that the sheet has no value for is left blank, so that the form asks for it.
 * @param {Character} character
 * @param {Expressions} given
 * @param {About} [about]
 */
function inputsOf(character, given = {}, about) {
  const inputs = Object.entries(given).map(([name, expression]) => [name, character.value(expression, about)]);
  return /** @type {Scalars} */ (Object.fromEntries(inputs));
}

/**
 * Rolls at once, or opens the form if the roll needs more than it is given.
 * @param {Play} play
 * @param {Parameters<Play["roll"]>} roll
 */
function rollOrAsk(play, ...roll) {
  try {
    play.roll(...roll);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    play.openRoll(...roll);
  }
}

/**
 * @param {Character} character
 * @param {Steps} steps
 * @param {ViewNumber} number
 */
export function rollNumber(character, steps, { label, roll, given = {} }) {
  const { play } = character.game;
  const obstacle = fillIn(character.blanks(Object.values(given)));
  if (obstacle) steps.say(t("{name} is not rolled: {reason}", label, obstacle));
  else if (play && roll) rollOrAsk(play, roll, inputsOf(character, given), label);
}

/**
 * Takes an action, makes its roll, and does what follows from that.
 * @param {Character} character as it is before the action
 * @param {Steps} steps
 * @param {ViewAction} action
 * @param {SheetEntry} [entry]
 */
export function takeAction(character, steps, action, entry) {
  const { game } = character;
  const { play } = game;
  const { after = {} } = action;
  const about = { it: entry?.facts };
  const name = entry?.name ?? action.label;
  const run = newAction();
  const isRolled = rolls(character, action, about);

  let latest = character;
  /** @type {(state: URLSearchParams, results: Scalars) => string[]} */
  const applyOutcome = (state, results) => {
    const told = applyEffects(game, state, after, entry, results);
    latest = workOut(game, state);
    return told;
  };
  /** @param {Scalars} results */
  const throwAndRemind = (results) => {
    const known = { ...results, ...about };
    for (const [field, times] of Object.entries(after.throws ?? {})) {
      const [dice, count] = [/** @type {PlainRoll | undefined} */ (entry?.facts[field]), latest.number(times, known) ?? 0];
      const label = entry?.table.fields.find((column) => column.name === field)?.label ?? field;
      if (dice?.text && count > 0) play?.rollDice(dice, `${name} · ${label} ${dice.text}`, count);
    }
    const reminders = (after.remind ?? []).filter(({ when }) => latest.holds(when, known)).map(({ text }) => text);
    if (reminders.length > 0) steps.say(`${steps.last(DONE)?.label}. ${reminders.join(" ")}`);
  };
  /** @param {Scalars} results */
  const onRoll = (results) =>
    steps.follow(run, t("The roll for {name}", name), (state) => applyOutcome(state, results)) && throwAndRemind(results);

  const label = entry ? `${action.label} ${entry.name}` : action.label;
  if (!steps.take(label, (state) => [...perform(game, state, action, entry), ...(isRolled ? [] : applyOutcome(state, {}))], run)) return;
  if (!isRolled || !play || !action.roll) return throwAndRemind({});
  /** @type {Parameters<Play["roll"]>} */
  const roll = [action.roll, inputsOf(character, action.given, about), name, action.after && onRoll];
  if (action.at_once) rollOrAsk(play, ...roll);
  else play.openRoll(...roll);
}
