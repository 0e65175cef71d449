// The workshop, in a frame of its own, with the studio as its back end.
import { askToChange } from "./compiler.js";
import { byId } from "./elements.js";
import { dress, newFrame, showPictures } from "./frame.js";

/** @typedef {{refresh: () => Promise<void>, go: (place: Workshop.Place) => unknown}} Form */

export class WorkshopPane {
  /** @type {Promise<{page: Document} & Form> | undefined} */
  #mounted;
  #revision = -1;

  /**
   * @param {import("./book.js").Book} book
   * @param {(href: string) => void} visit shows a page of the rulebook
   */
  constructor(book, visit) {
    this.book = book;
    this.visit = visit;
  }

  /** Starts the form when it is first shown, and afterwards tells it of the book's changes. */
  async show() {
    if (this.#revision === this.book.revision) return;
    this.#revision = this.book.revision;
    const first = !this.#mounted;
    const { page, refresh } = await (this.#mounted ??= this.#mount());
    if (first) return;
    await dress(page, byId("workshop-style").textContent ?? "");
    await refresh();
  }

  /** @param {string} kind */
  async startEntry(kind) {
    const { refresh, go } = await (this.#mounted ??= this.#mount());
    await refresh();
    await go({ form: `kind/${kind}` });
  }

  close() {
    byId("workshop").replaceChildren();
  }

  async #mount() {
    const page = await newFrame(byId("workshop"), "The workshop", this.visit);
    await dress(page, byId("workshop-style").textContent ?? "");
    page.body.className = "workshop";
    const main = page.body.appendChild(page.createElement("main"));
    new MutationObserver(() => showPictures(main, "")).observe(main, { childList: true, subtree: true });
    page.head.append(Object.assign(page.createElement("script"), { textContent: byId("workshop-script").textContent }));
    /** @type {{mount(element: HTMLElement, book: Workshop.BackEnd): Form}} */
    const { mount } = Reflect.get(page.defaultView ?? {}, "exported");
    const form = mount(main, { book: this.book.listing.id, href: (url) => url, ask: (route, body) => this.#ask(route, body) });
    return { page, ...form };
  }

  /**
   * @param {string} route
   * @param {object} [body]
   */
  async #ask(route, body) {
    const { value, files } = await askToChange(this.book, "workshop", { text: route, body });
    if (files.size) this.book.change(files, `${[...files.keys()].join(", ")}, before the workshop changed it`);
    return value;
  }
}
