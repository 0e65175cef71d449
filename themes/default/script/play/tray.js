// The tray at the foot of the window: the log of rolls, and the form of one of the game's rolls.
import { button, make } from "../elements.js";
import { t, withDecimalMark } from "../language.js";
import { showWorking } from "./working.js";

export const LOG_LENGTH = 12;

const element = () => /** @type {HTMLElement} */ (document.querySelector(".dice-tray"));
const header = make("div", { class: "dice-bar" }, make("b", {}, t("Dice")), button(t("Close"), close));
const slot = make("div", { class: "dice-form" });

/** @type {Element | null} What had the focus before the tray took it. */
let opener = null;

/** Called at each change to the tray, since its observer comes a frame late, and would move the page under a finger. */
function leaveRoom() {
  document.documentElement.style.setProperty("--tray", element().offsetHeight + "px");
}

/** Keeps the button that has just rolled within reach, for the next roll. */
function uncoverOpener() {
  const [tray, box] = [element().getBoundingClientRect(), opener?.getBoundingClientRect()];
  if (opener?.matches(":is(button, input):focus") && box && box.bottom > tray.top && box.right > tray.left && box.left < tray.right) {
    opener.scrollIntoView({ block: "nearest" });
  }
}

function open() {
  const tray = element();
  if (!header.isConnected) {
    tray.prepend(header, slot);
    tray.setAttribute("role", "region");
    tray.setAttribute("aria-label", t("Dice"));
    tray.lastElementChild?.setAttribute("tabindex", "0");
    tray.addEventListener("keydown", ({ key }) => key === "Escape" && close());
    new ResizeObserver(leaveRoom).observe(tray);
  }
  if (!tray.contains(document.activeElement)) opener = document.activeElement;
  tray.classList.remove("closed");
  tray.classList.add("open");
  return tray;
}

function close() {
  if (element().contains(document.activeElement) && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  element().classList.replace("open", "closed");
  slot.replaceChildren();
  leaveRoom();
}

/** @param {HTMLElement} control which stays beside the title */
export function addToHeader(control) {
  header.lastElementChild?.before(control);
}

/** @param {HTMLElement[]} content */
export function showForm(...content) {
  open();
  slot.replaceChildren(...content);
  leaveRoom();
  /** @type {HTMLElement | null} */ (slot.querySelector("button"))?.focus({ preventScroll: true });
}

/** @param {HTMLElement} line */
function add(line) {
  const log = /** @type {HTMLElement} */ (open().lastElementChild);
  log.prepend(line);
  log.children[LOG_LENGTH]?.remove();
  log.scrollTop = 0;
  leaveRoom();
  uncoverOpener();
}

/**
 * @param {Outcome} outcome
 * @param {string} label
 * @param {string | Node} verdict what the total means
 * @param {...HTMLElement} controls
 */
export function logRoll(outcome, label, verdict, ...controls) {
  const details = make("span", {}, make("small", {}, label), " ", make("span", { class: "faces" }, ...showWorking(outcome)));
  if (verdict !== "") details.append(" ", make("span", { class: "verdict" }, verdict));
  const shown = withDecimalMark(Math.round(outcome.total * 100) / 100);
  add(make("p", { "data-total": String(outcome.total) }, make("b", {}, shown), " ", details, ...controls));
}
