// Works out all that follows from a sheet's state.
import { chosenWords, grantedStems } from "../conditions.js";
import { NAME, STAR } from "./shared.js";
import { evaluate } from "./terms.js";

/** @import { Game } from "./game.js" */
/** @typedef {ReturnType<typeof workOut>} Character */

/** A state has an entry's stem under USED once for each use that has not come back, and under ONGOING while it lasts. */
export const USED = "my-used";
export const ONGOING = "my-ongoing";
export const NOTES = "my-notes";

export const LONGEST = { [NAME]: 80, [NOTES]: 4000 };

/** @param {string | null} text */
export const readNumber = (text) => (/^[-+]?\d{1,9}(\.\d{1,9})?$/.test(text ?? "") ? Number(text) : undefined);

/**
 * @param {Game} game
 * @param {URLSearchParams} state
 */
export function workOut(game, state) {
  const { view } = game;
  /** @param {string[]} stems */
  const entriesOf = (stems) => stems.flatMap((stem) => game.entries.get(stem) ?? []);
  const granted = new Set(grantedStems(view, game.tables, state));
  const stems = new Set([...granted, ...state.getAll(STAR)]);
  const held = [...game.entries.values()].filter(({ stem }) => stems.has(stem));
  const ongoing = entriesOf([...new Set(state.getAll(ONGOING))]);

  /** @type {Record<string, unknown>} */
  const variables = Object.fromEntries([...chosenWords(view, state)].map(([name, word]) => [name, word || undefined]));
  variables.my ??= variables;
  variables.ongoing ??= ongoing.length;
  /**
   * @param {string | undefined} expression
   * @param {SheetEntry} [entry]
   */
  const value = (expression, entry) => evaluate(game, expression, entry ? { ...variables, it: entry.facts } : variables);
  /** @type {(...parameters: Parameters<typeof value>) => number | undefined} */
  const number = (expression, entry) => {
    const result = value(expression, entry);
    return typeof result === "number" ? result : undefined;
  };
  /** @type {(...parameters: Parameters<typeof value>) => boolean} */
  const holds = (expression, entry) => !expression || Boolean(value(expression, entry));
  /** @param {string[]} kinds */
  const heldOf = (kinds) => held.filter(({ kind }) => kinds.includes(kind));

  const numbers = (view.numbers ?? []).map((declared) => {
    const derived = number(declared.value);
    const now = (declared.fixed ? undefined : readNumber(state.get(declared.name))) ?? derived;
    variables[declared.name] = now;
    return { ...declared, derived, now };
  });
  const counts = (view.counts ?? []).map((declared) => {
    const now = heldOf(declared.kinds).filter((entry) => holds(declared.where, entry)).length;
    variables[declared.name] = now;
    return { ...declared, now, most: number(declared.allowed) };
  });
  const trackers = (view.trackers ?? []).map((declared) => {
    const most = number(declared.max);
    const start = declared.pool ? most : 0;
    const kept = readNumber(state.get(declared.name)) ?? start;
    const now = kept === undefined ? undefined : Math.max(0, Math.min(kept, most ?? Infinity));
    variables[declared.name] = now;
    return { ...declared, most, start, now };
  });
  return { game, state, granted, held, ongoing, variables, numbers, counts, trackers, value, number, holds, heldOf };
}

/**
 * Takes out of a state what its choices and formulas give anyway, so that it follows them when they change.
 * @param {Game} game
 * @param {URLSearchParams} state
 */
export function dropWhatFollows(game, state) {
  const { granted, numbers } = workOut(game, state);
  setAll(state, STAR, state.getAll(STAR).filter((stem) => !granted.has(stem)));
  for (const { name, now, derived } of numbers) if (now === derived) state.delete(name);
  return state;
}

/**
 * @param {URLSearchParams} state
 * @param {string} key
 * @param {string[]} values of which an empty one is none
 */
export function setAll(state, key, values) {
  state.delete(key);
  for (const value of values) if (value) state.append(key, value);
}

/**
 * @param {Character} character
 * @param {Expressions} expressions
 * @param {SheetEntry} [entry]
 */
export function rollInputs(character, expressions = {}, entry) {
  const inputs = Object.entries(expressions).map(([name, expression]) => [name, character.value(expression, entry)]);
  return Object.fromEntries(inputs.filter(([, value]) => value !== undefined));
}
