// Shows how a roll came to its total: each die, the part that it played, and the signs between them.
import { make } from "../elements.js";
import { t } from "../language.js";
import { evaluate } from "./dice.js";

/** @type {Record<string, string>} */
const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷" };
/** @type {Record<string, string>} */
const ROUNDINGS = { floor: t("rounded down"), ceil: t("rounded up"), round: t("rounded") };

/**
 * A stretch of the working. A sum binds less tightly than a product, and so may need brackets.
 * @typedef {{parts: (Node | string)[], binds: number}} Stretch
 */
const [ROUNDED, SUM, PRODUCT, SINGLE] = [0, 1, 2, 3];

/**
 * @param {Stretch} stretch
 * @param {number} needed how tightly it must bind to do without brackets
 */
const bracketed = ({ parts, binds }, needed) => (binds < needed ? ["(", ...parts, ")"] : parts);

/**
 * @param {string} step
 * @param {Stretch[]} stretches
 * @returns {Stretch}
 */
function join(step, ...[left, right]) {
  if (!right) return { parts: [...left.parts, ", " + ROUNDINGS[step]], binds: ROUNDED };
  const binds = step === "+" || step === "-" ? SUM : PRODUCT;
  return { parts: [...bracketed(left, binds), ` ${SIGNS[step]} `, ...bracketed(right, step === "+" ? binds : binds + 1)], binds };
}

/**
 * @param {number} number
 * @returns {Stretch}
 */
const showNumber = (number) => ({ parts: [String(number)], binds: SINGLE });

/** @param {Thrown} group */
function showGroup(group) {
  const parts = group.faces.flatMap((die) => [" ", showDie(die, group)]).slice(1);
  const dice = { parts, binds: group.faces.length > 1 ? SUM : SINGLE };
  return Math.abs(group.times) > 1 ? join("*", dice, showNumber(Math.abs(group.times))) : dice;
}

/**
 * A die's part shows in a sign as well as in its style, and a screen reader is told it in words.
 * @param {ThrownDie} die
 * @param {Thrown} group
 */
function showDie({ face, kept, rerolled, exploded, worth = 0, mark }, { sides, fate }) {
  const shown = fate ? ["−", "0", "+"][face - 1] : String(face);
  const counted = worth > 0 ? "success" : worth < 0 ? "failure" : "";
  const parts = [exploded && t("exploded"), rerolled ? t("rerolled") : !kept && t("dropped"), counted && t(counted)].filter(Boolean);
  const signs = (exploded ? "!" : "") + (rerolled ? "↻" : "") + (worth > 0 ? "✓" : worth < 0 ? "✗" : "");
  const title = [t("d") + (fate ? "F" : sides), ...parts].join(", ");
  const attributes = { class: `die ${counted}`.trim(), title };
  const spoken = parts.length > 0 ? { role: "img", "aria-label": [shown, ...parts].join(", ") } : undefined;
  const die = make(kept ? "span" : "s", { ...attributes, ...spoken }, shown + signs);
  return mark ? make("span", { class: "marked" }, make("small", {}, mark), " ", die) : die;
}

/** @param {Outcome} outcome */
export function showWorking({ groups, bonus, steps }) {
  if (steps) return evaluate(steps, groups.map(showGroup), showNumber, join).parts;
  const thrown = groups.filter(({ faces }) => faces.length > 0);
  const parts = thrown.flatMap((group, i) => (
    group.times < 0 ? [" − ", ...bracketed(showGroup(group), PRODUCT)] : [i > 0 ? " + " : "", ...showGroup(group).parts]
  ));
  return bonus !== 0 || thrown.length === 0 ? [...parts, ` ${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}`] : parts;
}
