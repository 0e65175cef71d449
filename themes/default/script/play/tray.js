// The tray at the foot of the window: the log of rolls, and the form of one of the game's rolls.
import { button, make } from "../elements.js";

const LOG_LENGTH = 12;

const element = () => /** @type {HTMLElement} */ (document.querySelector(".dice-tray"));
const header = make("div", { class: "dice-bar" }, make("b", {}, "Dice"), button("Close", close));
const slot = make("div", { class: "dice-form" });

/** @type {Element | null} What had the focus before the tray took it. */
let opener = null;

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
    tray.setAttribute("aria-label", "Dice");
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
}

/** @param {HTMLElement} control which stays beside the title */
export function addToHeader(control) {
  header.lastElementChild?.before(control);
}

/** @param {HTMLElement[]} content */
export function showForm(...content) {
  open();
  slot.replaceChildren(...content);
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
 * @param {string} verdict what the total means
 * @param {...HTMLElement} controls
 */
export function logRoll({ groups, bonus, total }, label, verdict, ...controls) {
  const thrown = groups.filter(({ faces }) => faces.length > 0);
  const terms = thrown.flatMap(({ sides, times, faces }, i) => [
    times < 0 ? "− " : i > 0 ? "+ " : "",
    ...faces.flatMap(({ face, kept, mark }) => [marked(die(face, sides, kept), mark), " "]),
    Math.abs(times) > 1 ? `× ${Math.abs(times)} ` : "",
  ]);
  if (bonus !== 0 || thrown.length === 0) terms.push(`${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)} `);
  const details = make("span", {}, make("small", {}, label), " ", make("span", { class: "faces" }, ...terms));
  if (verdict) details.append(make("span", { class: "verdict" }, verdict));
  add(make("p", { "data-total": String(total) }, make("b", {}, String(total)), " ", details, ...controls));
}

/**
 * @param {number} face
 * @param {number} sides
 * @param {boolean} kept
 */
function die(face, sides, kept) {
  if (kept) return make("span", { class: "die", title: "d" + sides }, String(face));
  return make("s", { class: "die", title: "d" + sides, role: "img", "aria-label": `${face}, dropped` }, String(face));
}

/**
 * @param {HTMLElement} die
 * @param {string | undefined} mark that tells it from the others of its pool
 */
const marked = (die, mark) => (mark ? make("span", { class: "marked" }, make("small", {}, mark), " ", die) : die);
