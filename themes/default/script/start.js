// Where site.js starts.
import { startContents } from "./contents.js";
import { startFilterMenus } from "./filters.js";
import { applyScheme, startFrame } from "./frame.js";
import { startInstall } from "./install.js";
import { OVERLAYS, startOverlays } from "./overlay.js";
import { startPictures } from "./pictures.js";
import { startPlay } from "./play/load.js";
import { startPreviews } from "./preview.js";
import { startPages } from "./router.js";
import { startStars } from "./stars.js";
import { defineData } from "./store.js";
import { startToasts } from "./toast.js";

function start() {
  startToasts();
  startPictures();
  startOverlays();
  startFrame();
  startPreviews();
  startFilterMenus();
  startStars();
  startPlay();
  startPages();
  startContents();
  startInstall();
}

// This is the newest thing that the scripts need. An older browser gets the page of a reader without scripts.
if ("hasOwn" in Object) {
  window.Rulewright.define = defineData;
  window.Rulewright.overlays = OVERLAYS;
  document.documentElement.classList.add("js");
  applyScheme();
  document.addEventListener("DOMContentLoaded", start);
}
