// Runs a sheet's expressions, which the Go package translate has made into code.
// Whatever needs a missing value is missing too: undefined, or NaN within arithmetic.

/** @import { Game } from "./game.js" */

/** @param {unknown} name */
const asVariable = (name) => String(name).toLowerCase().replace(/[ -]/g, "_");

/**
 * Finds a member as it is spelt, or else as a variable would be: "Aura Points" finds aura_points.
 * @param {unknown} owner
 * @param {unknown} name
 */
export function memberOf(owner, name) {
  if (typeof owner !== "object" || owner === null || name === undefined) return undefined;
  const key = [String(name), asVariable(name)].find((key) => Object.hasOwn(owner, key));
  return key === undefined ? undefined : /** @type {Record<string, unknown>} */ (owner)[key];
}

/**
 * A phrase stands for its word, or else for its text.
 * @param {unknown} value
 */
function plain(value) {
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : undefined;
  return memberOf(value, "value") ?? memberOf(value, "text") ?? value;
}

/**
 * Returns an expression's value, and the names of the variables that it found missing.
 * @param {Game} game
 * @param {string | undefined} expression
 * @param {Record<string, unknown>} variables
 */
export function evaluate({ view, play }, expression, variables) {
  /** @type {string[]} */
  const missing = [];
  /** @type {(holds: (a: number, b: number) => boolean) => Operator} */
  const ordering = (holds) => (a, b) => {
    if (plain(a) === undefined || plain(b) === undefined) return undefined;
    if (typeof a !== "string" || typeof b !== "string") return holds(Number(a), Number(b));
    const ladder = view.ladders.find((words) => words.includes(a) && words.includes(b));
    return ladder && holds(ladder.indexOf(a), ladder.indexOf(b));
  };
  /** @type {Scope} */
  const scope = {
    variables,
    tables: view.tables,
    at: (start, ...keys) => plain(keys.reduce((owner, key) => {
      const member = memberOf(owner, plain(key));
      if (member === undefined && (owner === variables || owner === variables.my)) missing.push(asVariable(key));
      return member;
    }, start)),
    call(name, values) {
      if (values.some((value) => plain(value) === undefined)) return undefined;
      try {
        const given = play?.formulas[name].parameters?.map((parameter, i) => [parameter.name, values[i]]);
        return play?.calculate(name, Object.fromEntries(given ?? []));
      } catch (error) {
        if (error instanceof RangeError) return undefined;
        throw error;
      }
    },
    "==": (a, b) => plain(a) === plain(b),
    "!=": (a, b) => plain(a) !== plain(b),
    "??": (a, b) => plain(a) ?? b,
    "<": ordering((a, b) => a < b),
    "<=": ordering((a, b) => a <= b),
    ">": ordering((a, b) => a > b),
    ">=": ordering((a, b) => a >= b),
    in: (item, list) => Array.isArray(list) && list.map(plain).includes(item),
    contains: (text, words) => typeof text === "string" && text.replace(/\s+/g, " ").includes(String(words)),
  };
  return { value: plain(view.code.get(expression ?? "")?.(scope)), missing };
}
