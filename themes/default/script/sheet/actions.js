// What the buttons of a sheet do to its state. Each returns the words for what it did.
import { t } from "../language.js";
import { ONGOING, USED, fillIn, setAll, workOut } from "./character.js";
import { memberOf } from "./scope.js";

/** @import { About, Character } from "./character.js" */
/** @import { Game } from "./game.js" */

/** Says why a step cannot be taken. */
export class Refusal extends Error {}

/**
 * Raises or lowers a tracker by hand.
 * @param {Game} game
 * @param {URLSearchParams} state
 * @param {string} name
 * @param {number} amount
 */
export function adjust(game, state, name, amount) {
  const tracker = workOut(game, state).trackers.find((tracker) => tracker.name === name);
  const obstacle = tracker?.paid && shortfall([{ tracker, amount }]);
  if (obstacle) throw new Refusal(t("Nothing is spent: {reason}", obstacle));
  const told = shift(game, state, name, amount);
  settle(game, state);
  return told.length > 0 ? told : [t("nothing changes")];
}

/**
 * Adds to a tracker, as far as it goes.
 * @param {Game} game
 * @param {URLSearchParams} state
 * @param {string} name
 * @param {number} amount
 * @param {boolean} passesOn is false for the effect of a loss, which has none of its own, so that none goes round in a circle
 * @returns {string[]}
 */
function shift(game, state, name, amount, passesOn = true) {
  const character = workOut(game, state);
  const tracker = character.trackers.find((tracker) => tracker.name === name);
  if (tracker?.now === undefined) return [];
  const wanted = tracker.now + amount;
  const next = Math.max(0, Math.min(wanted, tracker.most ?? 999_999_999));
  // A full pool is not stored, so that it stays full when it grows.
  setAll(state, name, next === tracker.start ? [] : [String(next)]);
  const told = next === tracker.now ? [] : [`${tracker.label} ${tracker.now} → ${next}`];
  if (tracker.overflow && wanted > next) told.push(...shift(game, state, tracker.overflow, wanted - next));
  const effects = amount < 0 && passesOn ? amountsOf(character, tracker.on_loss, { amount: -amount }) : [];
  return [...told, ...effects.flatMap((effect) => shift(game, state, effect.tracker.name, effect.amount, false))];
}

/**
 * Stores each tracker as it is shown, so that what was out of play or over its most does not come back.
 * @param {Game} game
 * @param {URLSearchParams} state
 */
function settle(game, state) {
  for (const { name, now, start } of workOut(game, state).trackers) {
    if (state.has(name)) setAll(state, name, now === start ? [] : [String(now)]);
  }
}

/**
 * Returns each tracker that a change touches, with the amount.
 * @param {Character} character
 * @param {Expressions} change
 * @param {About} [about]
 */
export function amountsOf(character, change = {}, about) {
  return character.trackers.flatMap((tracker) => {
    const amount = character.number(change[tracker.name], about);
    return amount ? [{ tracker, amount }] : [];
  });
}

/**
 * Returns the blank fields that keep a change from being made whole.
 * @param {Character} character
 * @param {Expressions} change
 * @param {About} about
 */
function blanksOf(character, change = {}, about) {
  const unknown = amountsOf(character, change, about).filter(({ tracker }) => tracker.now === undefined);
  return [...character.blanks(Object.values(change), about), ...unknown.flatMap(({ tracker }) => tracker.blanks)];
}

/**
 * Says why a price cannot be paid, if it cannot.
 * @param {ReturnType<typeof amountsOf>} amounts
 */
function shortfall(amounts) {
  const short = amounts.find(({ tracker, amount }) => (tracker.now ?? 0) + amount < 0);
  return short &&
    t("it takes {n} from {tracker}, and you have {left}.", -short.amount, short.tracker.label, short.tracker.now ?? t("none"));
}

/**
 * Returns how often an entry has been used, if its limit has a period. There is no most where each target has its own.
 * @param {Character} character
 * @param {ViewAction} action
 * @param {SheetEntry} entry
 */
export function usesOf(character, action, entry) {
  const limit = /** @type {UseLimit | undefined} */ (memberOf(entry.facts, action.limit));
  if (!limit?.per) return undefined;
  const most = limit.count ?? memberOf(character.variables, limit.count_term);
  const used = character.state.getAll(USED).filter((stem) => stem === entry.stem).length;
  return { ...limit, per: limit.per, used, most: typeof most === "number" && !limit.each ? most : undefined };
}

/** @type {(character: Character, action: ViewAction, about: About) => boolean} */
export const rolls = (character, action, about) => Boolean(action.roll) && character.holds(action.roll_when, about);

/**
 * Says why an action cannot be taken, if it cannot. One for the whole sheet, such as a rest, goes as far as it can.
 * @param {Character} character
 * @param {ViewAction} action
 * @param {SheetEntry} [entry]
 */
function obstacleTo(character, action, entry) {
  const about = { it: entry?.facts };
  if (!character.holds(action.when, about)) return fillIn(character.blanksRead(action.when, about));
  const { refuse = [], change, given = {} } = action;
  const rule = refuse.find(({ when }) => character.holds(when, about));
  if (rule) return rule.text;
  const uses = entry && usesOf(character, action, entry);
  if (uses && uses.used >= (uses.most ?? Infinity)) return t("its limit is {limit}.", uses.text);
  const needed = [...refuse.map(({ when }) => when), ...(rolls(character, action, about) ? Object.values(given) : [])];
  const blanks = [...character.blanks(needed, about), ...(entry ? blanksOf(character, change, about) : [])];
  return fillIn(blanks) || shortfall(amountsOf(character, change, about).filter(({ tracker }) => entry || tracker.paid));
}

/**
 * @param {Game} game
 * @param {URLSearchParams} state
 * @param {ViewAction} action
 * @param {SheetEntry} [entry] whose button it is
 */
export function perform(game, state, action, entry) {
  const character = workOut(game, state);
  const obstacle = obstacleTo(character, action, entry);
  if (obstacle) throw new Refusal(`${entry ? t("{name} is not used", entry.name) : action.label}: ${obstacle}`);
  if (entry && usesOf(character, action, entry)) state.append(USED, entry.stem);
  if (action.renews) renew(character, action.renews);
  const told = applyEffects(game, state, action, entry);
  for (const lasting of action.upkeep ? character.ongoing : []) {
    if (state.getAll(ONGOING).includes(lasting.stem)) told.push(...payUpkeep(game, state, action.upkeep, lasting));
  }
  return told;
}

/**
 * Makes the change of an action or of its outcome, and starts and ends what is ongoing.
 * @param {Game} game
 * @param {URLSearchParams} state
 * @param {Pick<ViewAction, "change" | "stays" | "ends" | "ends_when">} effects
 * @param {SheetEntry} [entry]
 * @param {Scalars} [results] of the roll
 */
export function applyEffects(game, state, { change, stays, ends, ends_when }, entry, results) {
  const character = workOut(game, state);
  const about = { ...results, it: entry?.facts };
  const told = amountsOf(character, change, about).flatMap(({ tracker, amount }) => shift(game, state, tracker.name, amount));
  const starts = entry && stays && character.holds(stays, about) ? entry : undefined;
  for (const lasting of character.ongoing) {
    const isOver = ends || (ends_when && character.holds(ends_when, { ...results, it: lasting.facts }));
    if (isOver && lasting !== starts) told.push(end(state, lasting));
  }
  if (starts && !character.ongoing.includes(starts)) state.append(ONGOING, starts.stem);
  settle(game, state);
  const blanks = blanksOf(character, change, about);
  return blanks.length > 0 ? [...told, t("for the rest, {advice}", fillIn(blanks))] : told;
}

/**
 * @param {Character} character
 * @param {string[]} periods
 */
function renew(character, periods) {
  const { game, state } = character;
  const used = state.getAll(USED);
  const kept = new Set([...new Set(used)].filter((stem) => {
    const entry = game.entries.get(stem);
    return entry && !game.view.actions?.some((action) => periods.includes(usesOf(character, action, entry)?.per ?? ""));
  }));
  setAll(state, USED, used.filter((stem) => kept.has(stem)));
}

/**
 * @param {Game} game
 * @param {URLSearchParams} state
 * @param {Expressions | undefined} upkeep
 * @param {SheetEntry} entry
 */
function payUpkeep(game, state, upkeep, entry) {
  const character = workOut(game, state);
  const about = { it: entry.facts };
  const unknown = fillIn(blanksOf(character, upkeep, about));
  if (unknown) throw new Refusal(t("The upkeep of {name} cannot be paid: {reason}", entry.name, unknown));
  const amounts = amountsOf(character, upkeep, about);
  const obstacle = shortfall(amounts);
  if (obstacle) return [t("{ending}, since {reason}", end(state, entry), obstacle)];
  return amounts.flatMap(({ tracker, amount }) => shift(game, state, tracker.name, amount))
    .map((words) => t("{change} for {name}", words, entry.name));
}

/**
 * @param {URLSearchParams} state
 * @param {SheetEntry} entry
 */
export function end(state, entry) {
  setAll(state, ONGOING, state.getAll(ONGOING).filter((stem) => stem !== entry.stem));
  return t("{name} ends", entry.name);
}
