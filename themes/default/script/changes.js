// Puts the changes that touch the reader's own sheet at the top of "What changed".
import { make } from "./elements.js";
import { currentStems } from "./held.js";
import { t } from "./language.js";

/** @param {Element} page */
export async function startChanges(page) {
  const changes = page.querySelector(".changes");
  if (!changes) return;
  const held = await currentStems();
  changes.querySelector(".yours")?.remove();
  if (held.size === 0) return;
  const copies = [...changes.querySelectorAll("[data-entries]")]
    .filter((change) => change.getAttribute("data-entries")?.split(" ").some((stem) => held.has(stem)))
    .map((change) => /** @type {Element} */ (change.cloneNode(true)));
  for (const copy of copies) {
    copy.removeAttribute("id");
    copy.classList.remove("arrived");
  }
  const shown = copies.length > 0 ? copies : [make("p", {}, t("None of these changes touches it."))];
  changes.querySelector("section")?.before(make("section", { class: "yours" }, make("h2", {}, t("On your sheet")), ...shown));

  // That has pushed down the change to which a card's mark led.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type === "navigate") changes.querySelector(":target")?.scrollIntoView();
}
