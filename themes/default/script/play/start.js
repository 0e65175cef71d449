// Where play.js starts.
import { SINGLE } from "../address.js";
import { make } from "../elements.js";
import { t } from "../language.js";
import { press } from "./buttons.js";
import { makeCalculator } from "./calculator.js";
import { throwPlain } from "./dice.js";
import { openGame } from "./game.js";
import { makeRoller, openRoll, roll } from "./roll.js";
import { addToHeader, logRoll } from "./tray.js";

/**
 * Returns what the page's other scripts roll and calculate with.
 * @param {Game} load
 */
export function start(load) {
  const { forms, formulas, rolls } = openGame(load);
  /** @param {string} id */
  const formOf = (id) => {
    const form = forms.get(id);
    if (!form) throw new RangeError(`the game has no ${id.replace("-", " ")}`);
    return form;
  };
  if (rolls.length > 0) addToHeader(rollMenu(rolls.map(({ name }) => formOf("roll-" + name))));
  return {
    formulas: Object.fromEntries(formulas.map((formula) => [formula.name, formula])),
    rolls: Object.fromEntries(rolls.map((roll) => [roll.name, roll])),
    fillForms: () => fillForms(forms),
    /** @type {(button: HTMLElement) => ReturnType<typeof press>} */
    press: (button) => press(button, forms),
    /** @type {(name: string, inputs?: Scalars, label?: string, onRoll?: Form["onRoll"]) => ReturnType<typeof roll>} */
    roll: (name, inputs, label, onRoll) => roll({ ...formOf("roll-" + name), onRoll }, inputs, label),
    /** @type {(name: string, inputs?: Scalars, label?: string, onRoll?: Form["onRoll"]) => void} */
    openRoll: (name, inputs, label, onRoll) => openRoll({ ...formOf("roll-" + name), onRoll }, inputs, label),

    /**
     * @param {PlainRoll} plain
     * @param {number} times that its dice are thrown. What is added to them counts once
     */
    rollDice(plain, label = plain.text, times = 1) {
      const outcome = throwPlain(plain, Math.min(times, 10));
      logRoll(outcome, label, "");
      return outcome;
    },

    /**
     * Runs a formula, or throws a RangeError.
     * @param {string} name
     * @param {Scalars} values
     */
    calculate(name, values) {
      const form = formOf("calculator-" + name);
      return form.run(form.results[0].expression, values);
    },
  };
}

/** @param {Form[]} rolls */
function rollMenu(rolls) {
  const menu = make("select", { "aria-label": t("A roll of the game") }, new Option(t("Roll") + "…"),
      ...rolls.map(({ title }) => new Option(title)));
  menu.addEventListener("change", () => {
    if (menu.selectedIndex > 0) openRoll(rolls[menu.selectedIndex - 1]);
    menu.selectedIndex = 0;
  });
  return menu;
}

/**
 * Puts each form in its place on the page of them, and in place of each link by which a text places one.
 * @param {Map<string, Form>} forms
 */
function fillForms(forms) {
  for (const link of document.querySelectorAll("p > a.form:only-child")) {
    const id = decodeURIComponent(link.getAttribute("href")?.split(/[#/]/).pop() ?? "");
    const title = make("p", { class: "form-title" });
    link.parentElement?.replaceWith(make("div", { class: "calculator placed", "data-form": id }, title));
    title.append(link);
  }
  for (const place of document.querySelectorAll("[data-form]")) {
    const form = forms.get(place.getAttribute("data-form") ?? "");
    if (form) place.append(form.dice ? makeRoller(form) : makeCalculator(form));
  }
  // The forms above it have pushed it down.
  if (!SINGLE) document.querySelector(".calculator:target")?.scrollIntoView();
}
