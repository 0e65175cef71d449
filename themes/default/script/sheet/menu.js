// The top line of a sheet: whose it is, and the ways to make, share and store a character.
import { encode } from "../../../third-party/uqr/uqr.mjs";
import { button, make } from "../elements.js";
import { t } from "../language.js";
import { workOut } from "./character.js";
import { nameOf, ownCharacters, switchTo } from "./characters.js";
import { chapterOf, slugOf } from "./entry.js";
import { fileOf, linkTo, readFile } from "./link.js";
import { NAME, currentId } from "./shared.js";

/** @import { Game } from "./game.js" */

/**
 * @param {Game} game
 * @param {import("../sheets.js").Sheet} sheet
 * @param {import("./steps.js").Steps} steps
 * @param {boolean} own
 * @returns {import("./parts.js").Part}
 */
export function characterMenu(game, sheet, steps, own) {
  const { view } = game;
  const select = make("select", { "aria-label": t("Switch character") });
  select.addEventListener("change", () => {
    switchTo(view, select.value);
    steps.say("");
  });
  const picker = make("input", { type: "file", accept: ".json,application/json", hidden: "" });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const { state, problem } = await readFile(game, file);
    picker.value = "";
    if (state) steps.add("Imported {name}", state);
    else steps.say(problem ?? "");
  });
  const create = () => {
    steps.add("Made {name}", new URLSearchParams());
    /** @type {HTMLInputElement | null} */ (element.parentElement?.querySelector(`[name=${NAME}]`) ?? null)?.select();
  };
  const fileName = () => slugOf(nameOf(sheet.read()));
  const copy = () => steps.add("Copied as {name}", sheet.read());
  const exportEntry = () => download(fileName() + ".md", chapterOf(workOut(game, sheet.read())) ?? "");
  const items = make("div", {},
    ...(own ? [button(t("New"), create), button(t("Copy"), copy), button(t("Delete"), () => steps.remove())] : []),
    button(t("Share"), () => share(linkTo(sheet.read()))),
    button(t("Export"), () => download(fileName() + ".sheet.json", fileOf(view, sheet.read()))),
    ...(own ? [button(t("Import"), () => picker.click())] : []),
    ...(view.entry ? [button(t("Export as an entry"), exportEntry)] : []),
    button(t("Print"), () => print()));
  const menu = make("details", {}, make("summary", { class: "button" }, t("Characters and sharing")), items);
  items.addEventListener("click", () => (menu.open = false));
  const heading = make("b");
  const element = make("div", { class: "characters" }, own ? select : heading, menu, picker);
  return { element, draw({ state }) {
    heading.textContent = nameOf(state);
    const names = new Map(ownCharacters(view).map((each) => [each.id, nameOf(each.state)])).set(currentId(view), nameOf(state));
    select.replaceChildren(...[...names].map(([id, name]) => new Option(name, id)));
    select.value = currentId(view);
  } };
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} link */
function share(link) {
  const field = make("input", { readonly: "", value: link, "aria-label": t("Link to this sheet") });
  const said = make("p", { role: "status" }, link.startsWith("file:")
    ? t("This book is a file on this device, so the link opens only here. For another device, use Export.")
    : t("Whoever opens this gets a copy of the sheet as it is now."));
  const copy = button(t("Copy the link"), async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      said.textContent = t("Copied.");
    } catch {
      said.textContent = t("The link is selected: copy it from there.");
    }
  }, "button primary");
  const dialog = make("dialog", { class: "share", "aria-label": t("Share this sheet") }, qrCode(link), field, said, copy, " ",
    button(t("Close"), () => dialog.close()));
  dialog.addEventListener("close", () => dialog.remove());
  addEventListener("popstate", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {string} link */
function qrCode(link) {
  // What the largest code holds, at the least correction.
  if (link.length > 2953) return make("p", {}, t("This sheet is too long for a QR code. Shorter notes would fit."));
  const { data, size } = encode(link, { ecc: "L", border: 4 });
  const dots = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges">`
    + `<path fill="#fff" d="M0 0h${size}v${size}H0z"/><path d="${dots}"/></svg>`;
  return make("img", { src: "data:image/svg+xml," + encodeURIComponent(picture), alt: t("QR code of the link") });
}
