// The part of a sheet where a character is made: the choices, the numbers, and the rules that they break.
import { make } from "../elements.js";
import { t } from "../language.js";
import { LONGEST, NOTES } from "./character.js";
import { choiceField, group, keyed, noticeList, noticesFor, numberField, still, textField } from "./parts.js";
import { NAME } from "./shared.js";

/** @import { Character } from "./character.js" */

/**
 * @param {import("./game.js").Game} game
 * @param {import("./steps.js").Take} take
 */
export function formPanel(game, take) {
  const { view } = game;
  const typed = (view.numbers ?? []).filter((number) => !number.fixed);
  const advice = typed.some((number) => number.value) ? t("A pale number comes from the rules. Type over it if yours differs.") : "";
  const printedNotes = make("p", { class: "printed-notes" });
  return group(make("section", { class: "making" }, make("h2", {}, t("Who you are"))), [
    group(make("div", { class: "choices" }), [
      textField(NAME, t("Name"), make("input", { maxlength: String(LONGEST[NAME]), autocomplete: "off" }), take),
      ...(view.choices ?? []).filter((choice) => !choice.in_play).map((choice) => choiceField(game, choice, take)),
    ]),
    group(make("div", { class: "choices scores" }), typed.map((number) => numberField(number, take))),
    still(make("p", { class: "hint" }, advice)),
    keyed(make("ul", { class: "counts" }), ({ counts }) => counts.filter(({ now, most }) => now || most).map(({ label, now, most }) => {
      const words = `${label}: ${most === undefined ? now : t("{n} of {all}", now, most)}`;
      return [words, words];
    }), (words) => still(make("li", {}, words))),
    noticeList(view, "warnings", warningsOf),
    group(make("div", { class: "choices notes" }), [
      textField(NOTES, t("Notes"), make("textarea", { maxlength: String(LONGEST[NOTES]), rows: "3" }), take),
    ]),
    { element: printedNotes, draw: ({ state }) => (printedNotes.textContent = state.get(NOTES)) },
  ]);
}

/**
 * Returns the rules that a character breaks.
 * @param {Character} character
 */
export function warningsOf(character) {
  const outside = character.numbers.flatMap(({ label, now, min, max }) => {
    const [least, most] = [character.number(min) ?? -Infinity, character.number(max) ?? Infinity];
    if (now === undefined || (now >= least && now <= most)) return [];
    if (now < least) return [{ label, text: t("is {n}, but the rules allow no less than {least}.", now, least) }];
    return [{ label, text: t("is {n}, but the rules allow at most {most}.", now, most) }];
  });
  const over = character.counts.filter(({ now, most }) => now > (most ?? Infinity))
    .map(({ label, now, most, text = "" }) => ({ label, text: `${t("{n} of {all}", now, most ?? "")}. ${text}` }));
  return [...outside, ...over, ...noticesFor(character, character.game.view.warnings)];
}
