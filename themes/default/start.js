// Runs last, once every other script has declared its names.
/* global applyScheme, defineData, hrefOf, startFilterMenus, startFrame, startInstall, startPages, startPreviews */

window.Rulewright = { href: hrefOf, define: defineData };
document.documentElement.classList.add("js");
applyScheme();

document.addEventListener("DOMContentLoaded", () => {
  startFrame();
  startPreviews();
  startFilterMenus();
  startPages();
  startInstall();
});
