// The row of a tracker, on a sheet or in a fight.
import { button, make } from "../elements.js";
import { t } from "../language.js";
import { adjust } from "./actions.js";
import { fillIn } from "./character.js";
import { printNumber } from "./parts.js";

/** @import { Character } from "./character.js" */
/** @import { Game } from "./game.js" */
/** @import { Take } from "./steps.js" */
/** @typedef {{element: HTMLElement, draw: (tracker: Character["trackers"][number]) => void}} Row */

/**
 * @param {Game} game
 * @param {ViewTracker} declared
 * @param {Take} take
 * @returns {import("./parts.js").Part}
 */
export function trackerRow(game, declared, take) {
  const { element, draw } = (declared.max === "1" && !declared.pool ? tickBox : counter)(game, declared, take);
  element.dataset.tracker = declared.name;
  return { element, draw({ trackers }) {
    for (const tracker of trackers.filter(({ name }) => name === declared.name)) {
      element.hidden = !tracker.inPlay;
      draw(tracker);
    }
  } };
}

/** @type {(game: Game, tracker: ViewTracker, take: Take) => Row} */
function tickBox(game, { name, label }, take) {
  const box = make("input", { type: "checkbox" });
  box.addEventListener("change", () => {
    const amount = box.checked ? 1 : -1;
    take(`${label}: ${box.checked ? t("yes") : t("no")}`, (state) => void adjust(game, state, name, amount));
  });
  return { element: make("label", { class: "tick" }, box, label), draw: ({ now }) => (box.checked = now === 1) };
}

/** @type {(game: Game, tracker: ViewTracker, take: Take) => Row} */
function counter(game, { name, label, down, up }, take) {
  const value = make("b");
  const most = make("span");
  const advice = make("small", { class: "advice" });
  const amount = make("input", {
    type: "number", inputmode: "numeric", min: "1", placeholder: "1", "aria-label": t("Amount of {tracker}", label),
  });
  /** @type {(words: string | undefined, sign: number) => HTMLButtonElement} */
  const stepper = (words, sign) => {
    const verb = words ?? (sign < 0 ? t("Lower") : t("Raise"));
    const element = button(words ?? (sign < 0 ? "−" : "+"), () => {
      if (!amount.reportValidity()) return;
      const size = Number(amount.value || 1);
      amount.value = "";
      take(`${verb} ${size}`, (state) => adjust(game, state, name, sign * size));
    });
    element.setAttribute("aria-label", `${verb} ${label}`);
    return element;
  };
  const buttons = [stepper(down, -1), stepper(up, 1)];
  const words = make("p", {}, make("small", {}, label), " ", make("span", { class: "level" }, value, most), advice);
  const element = make("div", { class: "tracker" }, words, buttons[0], amount, buttons[1]);
  return { element, draw(tracker) {
    value.textContent = printNumber(tracker.now);
    most.textContent = tracker.most === undefined ? "" : ` / ${tracker.most}`;
    advice.textContent = fillIn(tracker.blanks);
    element.style.setProperty("--level", String(tracker.most ? (tracker.now ?? 0) / tracker.most : 0));
    for (const control of [amount, ...buttons]) control.disabled = tracker.now === undefined;
  } };
}
