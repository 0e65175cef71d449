// What the reader is told in place of a page that is not there, or of a part that did not load.
import { hrefOf } from "./address.js";
import { BOOK } from "./book.js";
import { button, make } from "./elements.js";
import { t, tNodes } from "./language.js";

/**
 * @param {string} what says what did not load
 * @param {() => void} retry
 */
export function notLoaded(what, retry) {
  const words = make("span", {}, what, " ", t("Check your signal."));
  return make("p", { class: "notice", role: "alert" }, words, button(t("Try again"), retry));
}

/**
 * Returns what a page says of an address that the book does not have.
 * @param {string} address from the site's root
 */
export function unknownAddress(address) {
  document.title = `${t("No such page")} · ${BOOK.title}`;
  const words = address.split("/").filter(Boolean).at(-1)?.replace(/\.html$/, "").match(/[\p{L}\p{M}\p{N}]+/gu)?.join(" ") ?? "";
  const search = button(words ? t("Search for “{words}”", words) : t("Search"), () => {
    const box = /** @type {HTMLInputElement | null} */ (document.querySelector("#_search input"));
    if (!box) return location.assign(hrefOf("book/index.html"));
    box.value = words;
    box.focus();
  }, "button primary");
  return [
    make("h1", {}, t("No such page")),
    make("p", {}, ...tNodes(
      "This book has nothing at {address}. It may have a new name, or the link may be cut short.", make("code", {}, address))),
    make("p", {}, search, " ", make("a", { class: "button", href: hrefOf("index.html") }, t("Go to the cover"))),
  ];
}
