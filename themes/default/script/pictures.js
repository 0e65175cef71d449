// Lets a reader open a large picture, and readies the pictures of the single file.
import { t } from "./language.js";
import { openZoom } from "./zoom.js";

const ZOOMS = "img[data-zoom]:not(a *, summary *)";

export function startPictures() {
  shareRepeated();
  for (const image of document.querySelectorAll(ZOOMS)) {
    image.setAttribute("tabindex", "0");
    image.setAttribute("role", "button");
    image.setAttribute("aria-label", t("{picture}: enlarge", image.getAttribute("alt") || t("Picture")));
  }
  /** @param {Event} event */
  const open = (event) => {
    if (!(event.target instanceof HTMLImageElement) || !event.target.matches(ZOOMS)) return;
    event.preventDefault();
    openZoom(event.target);
  };
  document.addEventListener("click", open);
  document.addEventListener("keydown", (event) => (event.key === "Enter" || event.key === " ") && open(event));
}

/**
 * The single file holds a picture that it shows several times only once, in a
 * style sheet that serves readers without scripts. This makes them true images.
 */
function shareRepeated() {
  for (const style of document.querySelectorAll("style[data-picture]")) {
    const [, type, encoded] = /data:(.*?);base64,([^)]*)/.exec(style.textContent ?? "") ?? [];
    const text = atob(encoded);
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const address = URL.createObjectURL(new Blob([bytes], { type }));
    const images = document.querySelectorAll(`img[data-picture="${style.getAttribute("data-picture")}"]`);
    style.remove();
    for (const image of images) image.setAttribute("src", address);
  }
}
