// What the rulebook's frame and the workshop's share: the site's files come from the compiler, since they have no address.
import { compiler } from "./compiler.js";
import { make } from "./elements.js";

/** Stands for the site's root while an address is worked out. */
const ROOT = "https://book.invalid/";

/**
 * Returns the path in the site and the anchor that a link leads to, or null if it leads out.
 * @param {string} href
 * @param {string} page that has the link
 */
export function resolve(href, page = "") {
  const url = new URL(href, ROOT + page);
  if (!url.href.startsWith(ROOT)) return null;
  return { path: decodeURIComponent(url.pathname.slice(1)), anchor: decodeURIComponent(url.hash.slice(1)) };
}

/** @param {string[]} paths */
export const siteFiles = async (paths) => (await compiler.ask("site", { paths })).files;

/** @param {Studio.Bytes | null} [bytes] */
export const textOf = (bytes) => new TextDecoder().decode(bytes ?? undefined);

/** @type {Map<string, string>} by path in the site, which differs for every picture and font */
const addresses = new Map();

/**
 * Gives an address to each of the site's files that has none yet.
 * @param {string[]} paths
 */
async function giveAddresses(paths) {
  const missing = paths.filter((path) => !addresses.has(path));
  for (const [path, bytes] of missing.length ? await siteFiles(missing) : []) {
    // An SVG may have scripts, which at a blob's address would run as the studio's if it were opened in a tab.
    const svg = () => "data:image/svg+xml," + encodeURIComponent(textOf(bytes));
    addresses.set(path, path.endsWith(".svg") ? svg() : URL.createObjectURL(new Blob([bytes ?? ""], { type: "image/png" })));
  }
}

/**
 * Gives an address to each picture of a page.
 * @param {ParentNode} within
 * @param {string} page
 */
export async function showPictures(within, page) {
  const images = [...within.querySelectorAll("img")]
    .map((image) => ({ image, path: resolve(image.getAttribute("src") ?? "", page)?.path }));
  await giveAddresses(images.flatMap(({ path }) => path || []));
  for (const { image, path } of images) if (path) image.src = addresses.get(path) ?? "data:,";
}

/**
 * Puts a new frame in a pane, and gives its document once it has loaded.
 * @param {HTMLElement} pane
 * @param {string} title
 * @param {(href: string) => void} follow is told of each link within the site that is clicked
 * @returns {Promise<Document>}
 */
export function newFrame(pane, title, follow) {
  const frame = make("iframe", { title, srcdoc: `<!doctype html><html lang="en"><title>${title}</title><style></style>` });
  pane.replaceChildren(frame);
  return new Promise((resolve) => (frame.onload = () => {
    const page = /** @type {Document} */ (frame.contentDocument);
    page.addEventListener("click", (event) => {
      const href = /** @type {Element} */ (event.target).closest("a[href]:not([download])")?.getAttribute("href");
      if (href == null || event.defaultPrevented) return;
      event.preventDefault();
      if (/^(https?|mailto):/i.test(href)) open(href, "_blank", "noopener");
      else if (href.startsWith("#")) page.getElementById(decodeURIComponent(href.slice(1)))?.scrollIntoView();
      else follow(href);
    });
    // A file that is dropped here is the studio's to take. The frame would show it in place of its page.
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
      page.addEventListener(type, (event) => {
        if (!dispatchEvent(new DragEvent(type, { dataTransfer: event.dataTransfer, cancelable: true }))) event.preventDefault();
      });
    }
    resolve(page);
  }));
}

/**
 * Gives a frame the site's style, and the book's own, with the fonts and pictures that they name.
 * @param {Document} page
 */
export async function dress(page, more = "") {
  const sheets = ["assets/site.css", "assets/theme.css"];
  const files = await siteFiles(sheets);
  const style = /** @type {HTMLElement} */ (page.querySelector("style"));
  const written = sheets.map((sheet) => textOf(files.get(sheet))).join("\n");
  const named = /url\("((?:images|fonts)\/[^"]+)"\)/g;
  const pathOf = (/** @type {string} */ name) => resolve(name, "assets/")?.path ?? "";
  await giveAddresses([...written.matchAll(named)].map(([, name]) => pathOf(name)));
  const text = written.replace(named, (_, name) => `url("${addresses.get(pathOf(name)) ?? "data:,"}")`) + more;
  if (style.textContent !== text) style.textContent = text;
}
