// The writer's pages of the manual, which the bundler puts in the page.
import { address, go, hrefOf } from "./address.js";
import { byId } from "./elements.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("help"));
const pages = /** @type {HTMLSelectElement} */ (byId("help-pages"));
let shown = "";

export function startHelp() {
  for (const opener of document.querySelectorAll("[data-help]")) {
    opener.addEventListener("click", () => go({ help: opener.getAttribute("data-help") ?? "" }));
  }
  pages.onchange = () => go({ help: pages.value });
  byId("close-help").onclick = () => go({});
  dialog.onclose = () => dialog.open || (address().help && go({}));
  addEventListener("hashchange", showHelp);
  showHelp();
}

/** Shows the page that the address names, as PAGE or PAGE/HEADING. */
function showHelp() {
  const { help } = address();
  if (help === shown) return;
  shown = help;
  if (!help) return dialog.close();
  const [name, heading] = help.split("/");
  pages.selectedIndex = Math.max([...pages.options].findIndex(({ value }) => value === name), 0);
  const text = byId("help-text");
  text.replaceChildren(/** @type {HTMLTemplateElement} */ (byId(`help-page-${pages.value}`)).content.cloneNode(true));
  for (const link of text.querySelectorAll("a")) {
    const href = link.getAttribute("href") ?? "";
    if (href.startsWith("#")) link.href = hrefOf({ help: href.slice(1) });
    else Object.assign(link, { target: "_blank", rel: "noopener" });
  }
  for (const wide of text.querySelectorAll("pre, table")) wide.setAttribute("tabindex", "0"); // so that keys can scroll it
  if (!dialog.open) dialog.showModal();
  text.scrollTo(0, 0);
  document.getElementById(`help/${heading}`)?.scrollIntoView();
}
