// Works out all that follows from a sheet's state.
import { chosenWords, grantedStems } from "../conditions.js";
import { t } from "../language.js";
import { NAME, STAR } from "./shared.js";
import { evaluate } from "./scope.js";

/** @import { Game } from "./game.js" */
/** @typedef {ReturnType<typeof workOut>} Character */
/** @typedef {Record<string, unknown>} About has what an expression may read besides the sheet: "it", an amount, a roll's results */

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
  variables.my_entries ??= held.map(({ name }) => name);
  variables.my_ongoing ??= ongoing.map(({ name }) => name);
  /** For a variable that may be missing, the labels of the blank fields that would give it. To pick none is an answer. */
  const cures = new Map((view.choices ?? []).map(({ name, label, none }) => [name, none ? [] : [label]]));

  /** @type {(expression: string | undefined, about?: About) => ReturnType<typeof evaluate>} */
  const run = (expression, about) => evaluate(game, expression, about ? { ...variables, ...about } : variables);
  /** @type {(...parameters: Parameters<typeof run>) => unknown} */
  const value = (expression, about) => run(expression, about).value;
  /** @type {(...parameters: Parameters<typeof run>) => number | undefined} */
  const number = (expression, about) => {
    const result = value(expression, about);
    return typeof result === "number" ? result : undefined;
  };
  /** @type {(...parameters: Parameters<typeof run>) => boolean} */
  const holds = (expression, about) => !expression || Boolean(value(expression, about));
  /** @type {(...parameters: Parameters<typeof run>) => string[]} The blank fields that an expression reads. */
  const blanksRead = (expression, about) => run(expression, about).missing.flatMap((name) => cures.get(name) ?? []);
  /** @type {(expressions: (string | undefined)[], about?: About) => string[]} Those that leave any of these without a value. */
  const blanks = (expressions, about) => expressions.flatMap((each) => (value(each, about) === undefined ? blanksRead(each, about) : []));
  /** @param {string[]} kinds */
  const heldOf = (kinds) => held.filter(({ kind }) => kinds.includes(kind));

  const numbers = (view.numbers ?? []).map((declared) => {
    const derived = number(declared.value);
    const now = (declared.fixed ? undefined : readNumber(state.get(declared.name))) ?? derived;
    const needs = now === undefined ? blanks([declared.value]) : [];
    if (now === undefined && needs.length === 0 && !declared.fixed) needs.push(declared.label);
    variables[declared.name] = now;
    cures.set(declared.name, needs);
    return { ...declared, derived, now, blanks: needs };
  });
  const counts = (view.counts ?? []).map((declared) => {
    const now = heldOf(declared.kinds).filter((entry) => holds(declared.where, { it: entry.facts })).length;
    variables[declared.name] = now;
    return { ...declared, now, most: number(declared.allowed) };
  });
  const trackers = (view.trackers ?? []).map((declared) => {
    const most = number(declared.max);
    const start = declared.pool ? most : 0;
    const kept = readNumber(state.get(declared.name)) ?? start;
    const now = kept === undefined ? undefined : Math.max(0, Math.min(kept, most ?? Infinity));
    const needs = blanks([declared.max]);
    variables[declared.name] = now;
    cures.set(declared.name, needs);
    return { ...declared, most, start, now, blanks: needs, inPlay: true };
  });
  for (const tracker of trackers) {
    tracker.inPlay = holds(tracker.when);
    if (!tracker.inPlay) variables[tracker.name] = tracker.now = tracker.start;
  }
  return { game, state, granted, held, ongoing, variables, numbers, counts, trackers, value, number, holds, blanks, blanksRead, heldOf };
}

/**
 * Asks for some blank fields, as the end of a sentence. It is empty if there are none.
 * @param {string[]} labels
 */
export function fillIn(labels) {
  const others = [...new Set(labels)];
  const last = others.pop();
  return last ? t("fill in {fields}.", others.length > 0 ? `${others.join(", ")} ${t("and")} ${last}` : last) : "";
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
