// The part of play that every page has. The rest is loaded when something is rolled, or a page has a form.
import { stemOf } from "../address.js";
import { make } from "../elements.js";
import { t } from "../language.js";
import { loadCard, loadData } from "../store.js";
import { warn } from "../toast.js";

export const loadPlay = () => /** @type {Promise<Play>} */ (loadData("play"));

/** @param {(play: Play) => void} act */
function withPlay(act) {
  loadPlay().then(act, () => warn("play", t("The dice and calculators could not be loaded. Check your connection, and try again.")));
}

export function startPlay() {
  window.Rulewright.loadLinked = (link) => loadCard(stemOf(link), 2);
  // A screen reader hears only what is added to a region that was there before.
  const log = make("div", { class: "dice-log", role: "log", "aria-live": "polite", "aria-label": t("Rolls, newest first") });
  document.body.append(make("div", { class: "dice-tray" }, log));
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button:is(.roll, .table-roll)");
    if (button instanceof HTMLElement) withPlay((play) => play.press(button));
  });
  if (document.querySelector("[data-form], a.form")) withPlay((play) => play.fillForms());
}
