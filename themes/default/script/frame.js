// The controls around the text: the contents drawer, light and dark, and printing.
import { button } from "./elements.js";
import { t } from "./language.js";
import { recall, rememberChoice, watchMemory } from "./memory.js";
import { OVERLAYS } from "./overlay.js";

export function applyScheme() {
  const scheme = recall("scheme");
  if (scheme) document.documentElement.dataset.scheme = scheme;
  else delete document.documentElement.dataset.scheme;
}

export function startFrame() {
  watchMemory(applyScheme);
  const bar = document.querySelector(".bar");
  const menu = document.querySelector("a.menu");
  const sidebar = document.getElementById("_contents");
  const main = document.getElementById("_main");
  if (!bar || !menu || !sidebar || !main) return;

  const scheme = button(t("Switch between light and dark"), () => {
    const dark = getComputedStyle(document.documentElement).colorScheme === "dark";
    rememberChoice("scheme", dark ? "light" : "dark");
    applyScheme();
  }, "scheme");
  scheme.title = scheme.textContent ?? "";
  bar.append(scheme);

  const showPlace = () => {
    const current = sidebar.querySelector("[aria-current]");
    if (current instanceof HTMLElement) sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 3;
  };
  const opener = button(t("Contents"), () => (sidebar.classList.contains("open") ? setDrawer(false) : focusContents()), "menu");
  /** @param {boolean} open */
  const setDrawer = (open) => {
    sidebar.classList.toggle("open", open);
    main.classList.toggle("behind-drawer", open);
    opener.setAttribute("aria-expanded", String(open));
    (open ? OVERLAYS.opened : OVERLAYS.closed)(hideDrawer);
  };
  const hideDrawer = () => setDrawer(false);
  const focusContents = () => {
    setDrawer(opener.offsetWidth > 0);
    showPlace();
    /** @type {HTMLElement | null} */ (sidebar.querySelector("[aria-current]") ?? sidebar.querySelector("a"))?.focus();
  };
  opener.setAttribute("aria-controls", sidebar.id);
  menu.replaceWith(opener);
  setDrawer(false);
  showPlace();

  document.addEventListener("click", (event) => {
    if (!(event.target instanceof Element) || event.target === opener) return;
    if (!sidebar.contains(event.target) || event.target.closest("a")) setDrawer(false);
    if (event.target.closest("[data-print]")) print();
    const skip = event.target.closest(".skip");
    if (!skip) return;
    // Its fragment would take the place of the single file's address.
    event.preventDefault();
    if (skip.getAttribute("href") === "#" + sidebar.id) return focusContents();
    main.tabIndex = -1;
    main.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !sidebar.classList.contains("open")) return;
    setDrawer(false);
    opener.focus();
  });
}
