// Prints entries as cards to cut out.
import { make } from "./elements.js";
import { t } from "./language.js";
import { loadCard } from "./store.js";
import { warn } from "./toast.js";

/** @param {string[]} stems */
export async function printCards(stems) {
  const cards = await Promise.all(stems.map((stem) => loadCard(stem, 2))).catch(() => undefined);
  if (!cards) return warn("cards", t("The cards could not be loaded. Check your signal, and try again."));
  const deck = make("div", { class: "deck cutouts" });
  for (const card of cards) if (card) deck.append(card);
  document.querySelector(".cutouts")?.remove();
  document.body.append(deck);
  await Promise.allSettled([...deck.querySelectorAll("img")].map((image) => image.decode()));
  document.documentElement.classList.add("printing-cards");
  // On a phone print() returns at once, and afterprint may come before the
  // pages are drawn. So the deck stays until the reader is back at the page.
  const done = new AbortController();
  for (const type of ["pointerdown", "keydown", "hashchange"]) {
    addEventListener(type, () => {
      done.abort();
      deck.remove();
      document.documentElement.classList.remove("printing-cards");
    }, { signal: done.signal });
  }
  print();
}
