// The search box: a combobox that answers as the reader types.
import { writeState } from "../address.js";
import { make } from "../elements.js";
import { t } from "../language.js";
import { answer, hits, sentence } from "./panel.js";
import { showRow } from "./row.js";

/** @import { SearchResult } from "./search.js" */

export function startBox() {
  const box = document.getElementById("_search");
  if (!box) return;

  /** Further hits would only delay the answer to the next key. */
  const TYPING_PAUSE = 150;

  const input = make("input", {
    type: "search",
    role: "combobox",
    placeholder: t("Search"),
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-label": t("Search the book"),
    "aria-autocomplete": "list",
    "aria-controls": "_search-hits",
    "aria-expanded": "false",
    "aria-keyshortcuts": "/",
  });
  const status = make("p", { class: "search-status", role: "status" });
  const list = make("div", { id: "_search-hits", role: "listbox", "aria-label": t("Results"), tabindex: "-1", hidden: "" });
  const notes = make("div", { class: "search-notes" });
  const panel = make("div", { class: "search-panel", tabindex: "-1", hidden: "" }, status, notes, list);
  box.setAttribute("role", "search");
  box.append(input, panel);

  /** @type {SearchResult | undefined} */
  let shown;
  let active = -1;
  /** Counts the queries, so that a slow answer does not replace a later one. */
  let asked = 0;
  let answering = Promise.resolve();

  const end = new IntersectionObserver((seen) => seen.some((last) => last.isIntersecting) && showMore(), { root: list });

  /** @param {Node[]} options @param {number} pause before any more are fetched, in milliseconds */
  function extend(options, pause = 0) {
    const turn = asked;
    list.append(...options);
    end.disconnect();
    setTimeout(() => turn === asked && list.lastElementChild && end.observe(list.lastElementChild), pause);
  }

  // On a phone the panel covers the page, so Back should close it.
  const { overlays } = window.Rulewright;
  const phone = matchMedia("(max-width: 40rem), (pointer: coarse)");
  function hide() {
    toggle(false);
    input.blur();
  }

  /** @param {boolean} open */
  function toggle(open) {
    panel.hidden = !open;
    if (!open) overlays?.closed(hide);
    list.hidden = !list.children.length;
    input.setAttribute("aria-expanded", String(open && !list.hidden));
    if (open && !list.hidden) input.setAttribute("aria-activedescendant", list.children[active].id);
    else input.removeAttribute("aria-activedescendant");
  }

  /** @param {number} position */
  function choose(position) {
    list.children[active]?.setAttribute("aria-selected", "false");
    active = position;
    list.children[active]?.setAttribute("aria-selected", "true");
    toggle(!panel.hidden);
  }

  function ask() {
    const turn = ++asked;
    if (panel.hidden && phone.matches) overlays?.opened(hide);
    panel.hidden = false;
    list.setAttribute("aria-busy", "true");
    answering = answer(input.value).then(({ message, result, options = [], notes: others = [] }) => {
      if (turn !== asked) return;
      shown = result;
      list.scrollTop = 0; // before anything changes, or it would lay the page out
      status.textContent = message;
      list.replaceChildren();
      extend(options, TYPING_PAUSE);
      list.removeAttribute("aria-busy");
      notes.replaceChildren(...others);
      choose(0);
    });
  }

  async function showMore() {
    const [result, from] = [shown, list.children.length];
    if (!result || from === result.docs.length) return;
    try {
      const options = await hits(result, from);
      if (result === shown && from === list.children.length) extend(options);
    } catch (error) {
      status.textContent = sentence(error);
    }
  }

  /** @param {number} step */
  async function move(step) {
    await answering;
    if (active + step === list.children.length) await showMore();
    if (!list.children.length) return;
    choose(Math.max(0, Math.min(active + step, list.children.length - 1)));
    list.children[active].scrollIntoView({ block: "nearest" });
  }

  async function follow() {
    await answering;
    const option = list.children[active];
    if (option instanceof HTMLElement) option.click();
  }

  /** The reader is done with these hits, so Back does not bring them up again. */
  function dismiss() {
    if (!panel.hidden && history.state?.search) writeState({ search: undefined });
    toggle(false);
  }

  /** Shows the hits as they were when the reader left this step of their history by one. */
  async function resume() {
    /** @type {{text: string, chosen: number, count: number, top: number} | undefined} */
    const left = history.state?.search;
    if (!left) return;
    input.value = left.text;
    ask();
    const turn = asked;
    // On a phone, the focus would bring up a keyboard over the hits.
    if (matchMedia("(hover: hover)").matches) input.focus({ preventScroll: true });
    await answering;
    for (let had = 0; turn === asked && had < list.children.length && list.children.length < left.count; await showMore()) {
      had = list.children.length;
    }
    if (turn !== asked) return;
    choose(Math.min(left.chosen, list.children.length - 1));
    list.scrollTop = left.top;
  }

  addEventListener("pageshow", resume);
  addEventListener("hashchange", () => (history.state?.search ? resume() : toggle(false)));

  // The style sheet cannot ask this with :has(), which at the root would look through the whole single file at each key.
  box.addEventListener("focusin", () => document.documentElement.classList.add("searching"));
  box.addEventListener("focusout", () => document.documentElement.classList.remove("searching"));

  input.addEventListener("input", ask);
  for (const type of ["focus", "click"]) input.addEventListener(type, () => panel.hidden && ask());
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (panel.hidden) ask();
    else if (event.key === "Enter") follow();
    else move(event.key === "ArrowDown" ? 1 : -1);
  });

  // Escape closes the panel, then empties the box, then leaves it.
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    const wasOpen = !panel.hidden;
    input.focus({ preventScroll: true });
    dismiss();
    if (!input.value) input.blur();
    else if (!wasOpen) input.value = "";
  });

  // A phone's keyboard covers the lower hits until the box loses the focus.
  panel.addEventListener("touchmove", () => input.blur(), { passive: true });

  panel.addEventListener("click", (event) => {
    const target = event.target instanceof Element ? event.target.closest("[role=option], [data-query]") : null;
    if (!(target instanceof HTMLElement)) return;
    if (target.dataset.query) {
      input.value = target.dataset.query;
      ask();
      // The button is about to go. One who taps wants the next buttons, and no keyboard over them.
      (matchMedia("(hover: hover)").matches || !event.detail ? input : panel).focus({ preventScroll: true });
    } else if (!event.ctrlKey && !event.metaKey) {
      const options = [...list.children];
      writeState({ search: { text: input.value, chosen: options.indexOf(target), count: options.length, top: list.scrollTop } });
      // No event tells of a link to the address that the page has.
      if (target instanceof HTMLAnchorElement && target.href === location.href) setTimeout(showRow);
      // The single file stays loaded, so the box must get out of the way.
      overlays?.kept();
      hide();
    }
  });

  // On a phone the panel waits for the whole tap, which may be on a link, so that its step leaves the history only once.
  for (const type of ["pointerdown", "focusin", "click"]) {
    document.addEventListener(type, (event) => {
      const byKey = type === "focusin" && event.target instanceof Element && event.target.matches(":focus-visible");
      if (!event.composedPath().includes(box) && (!phone.matches || byKey || type === "click")) dismiss();
    }, { capture: true });
  }

  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("select, :read-write");
    if (event.key !== "/" || typing || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    event.preventDefault();
    input.focus({ preventScroll: true });
    input.select();
  });
}
