// The pane of the book's kinds of entry. What is learned from the chapters is only proposed, until the writer keeps it or changes it.
import { askAside, askToChange, compiler } from "./compiler.js";
import { button, byId, make, notify, reporting, sentence } from "./elements.js";
import { titleOfGame } from "./game.js";
import { keyed, kindCard, ruleList } from "./kind-card.js";
import { showKindForm } from "./kind-forms.js";

const SYSTEM = "system.toml";
/** @type {Record<string, string>} */
const DONE = {
  "add-kind": "Added the kind", "rename-kind": "Renamed the kind", "drop-kind": "Dropped the kind, and left its text as prose",
  "add-field": "Added the field", "change-field": "Changed the field", "drop-field": "Dropped the field",
  "rule-on": "The rule is on", "rule-off": "The rule is off",
};
const TOP = { line: 0, column: 0 };

/** @type {(text: string, ...buttons: (Node | string)[]) => HTMLElement} */
const header = (text, ...buttons) => make("header", {},
  make("div", {}, keyed(make("h2", { tabIndex: -1 }, "Kinds of entry"), "top"), make("p", { role: "status" }, text)), ...buttons);

export class KindsPane {
  #revision = -1;
  /** @type {Studio.Reply<Studio.Proposal> | undefined} */
  #proposal;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The key of the control that the focus goes to when the cards are next drawn. */
  #focus = "";
  #signal;

  /**
   * @param {import("./book.js").Book} book
   * @param {Omit<import("./kind-card.js").Actions, "send"> & {chooseGame: (game: string) => unknown}} desk
   * @param {AbortSignal} signal says that the book was closed
   */
  constructor(book, desk, signal) {
    this.book = book;
    this.actions = { ...desk, send: (/** @type {Studio.GameChange} */ change) => this.#send(change) };
    this.#signal = signal;
    byId("kinds").replaceChildren();
  }

  /** Draws the cards, if the book has changed. One that has no game is searched for kinds at once. */
  async show(search = false) {
    if (this.#revision === this.book.revision && !search) return;
    const revision = (this.#revision = this.book.revision);
    const isStale = () => revision !== this.book.revision || this.#signal.aborted;
    this.#proposal = undefined;
    try {
      if (!byId("kinds").firstChild) this.#say("Reading the book…");
      const { value: game } = await compiler.ask("kinds");
      if (isStale()) return;
      if (!search && (game.kinds.length || this.book.files.has(SYSTEM))) return this.#draw(game);
      this.#say("Looking for entries that are alike…");
      // One search at a time, however fast another tab types.
      const searched = this.#queue.then(() => (isStale() ? undefined : askAside(this.book, "learn", {})));
      this.#queue = searched.catch(() => {});
      const proposal = await searched;
      if (!proposal || isStale()) return;
      if (proposal.files.size) return this.#draw((this.#proposal = proposal).value.game);
      this.#draw(game, game.kinds.length ? "No other entries are alike enough to be a kind."
        : "This book reads as prose: none of its entries are alike enough to be a kind. You can still add one.");
    } catch (error) {
      const mend = ["system.toml", "book.toml"].filter((file) => this.book.files.has(file)).map((file) =>
        button(file === SYSTEM ? "Open System" : "Open Settings", () => this.actions.visit({ file, range: { start: TOP, end: TOP } })));
      if (!isStale()) this.#say(sentence(error) + ".", ...mend);
    }
  }

  /**
   * @param {string} text
   * @param {...Node} buttons
   */
  #say(text, ...buttons) {
    byId("kinds").replaceChildren(header(text, ...buttons));
  }

  /** @param {Studio.Kinds} game */
  #draw(game, remark = "") {
    const pane = byId("kinds");
    const controls = () => /** @type {HTMLElement[]} */ ([...pane.querySelectorAll("[data-key]")]);
    const focus = this.#focus || controls().find((control) => control === document.activeElement)?.dataset.key;
    const opened = controls().filter((control) => control.hasAttribute("open")).map((control) => control.dataset.key);
    const found = this.#proposal?.value.found ?? {};
    const cards = game.kinds.toSorted((a, b) => Number(Object.hasOwn(found, b.name)) - Number(Object.hasOwn(found, a.name)))
      .map((kind) => kindCard(kind, game, this.actions, Object.hasOwn(found, kind.name) ? found[kind.name] : ""));
    if (game.tableRules.length) {
      const rules = ruleList(game.tableRules, "", this.actions);
      cards.push(make("article", { className: "kind" }, make("h3", {}, "Rules for tables"), ...rules));
    }
    pane.replaceChildren(
      header(remark || game.counts,
        keyed(button("Add a kind", () => showKindForm(this.actions.send)), "add"),
        this.#proposal || !game.kinds.length && remark ? ""
          : keyed(button("Look for more", () => ((this.#focus = "top"), this.show(true))), "search")),
      this.#proposal ? this.#offer(this.#proposal) : "", make("div", { className: "cards" }, ...cards));
    for (const control of controls()) {
      if (opened.includes(control.dataset.key)) control.setAttribute("open", "");
      if (control.dataset.key === focus) control.focus();
    }
    this.#focus = "";
  }

  /** @param {Studio.Reply<Studio.Proposal>} proposal */
  #offer({ value: { fits, doubts, game }, files }) {
    const keep = () => {
      this.#focus = "top";
      notify(`Kept. The book has ${game.counts}`, { undo: this.book.change(files) });
    };
    /** @type {(text: string, ...buttons: Node[]) => HTMLElement} */
    const row = (text, ...buttons) => make("div", { className: "notice" }, make("p", {}, text), ...buttons);
    const unsure = make("details", {}, make("summary", {}, `${doubts.length} ${doubts.length === 1 ? "thing" : "things"} to look at`),
      make("ul", {}, ...doubts.map((doubt) => make("li", {}, doubt))));
    return make("div", { className: "offer" },
      ...fits.map((name) => row(`This looks like a book for ${titleOfGame(name)}, whose kinds and rules are bundled.`,
        button("Use that game", () => this.actions.chooseGame(name)))),
      row("Worked out from your chapters. Keep them, and each kind gets a list, filters and checks. Any change keeps them too.",
        Object.assign(button("Keep these kinds", keep), { className: "primary" }),
        ...(this.book.files.has(SYSTEM) || game.kinds.some(({ own }) => !own) ? [button("Leave them out", () => this.#redraw())] : []),
        ...(doubts.length ? [unsure] : [])));
  }

  #redraw() {
    this.#revision = -1;
    return this.show();
  }

  /**
   * Makes one change at a time, since the first takes the proposal in.
   * @param {Studio.GameChange} body
   */
  #send(body) {
    const sent = this.#queue.then(async () => {
      byId("kinds").ariaBusy = "true";
      const [proposal, revision] = [this.#proposal, this.#revision];
      const { value, files } = await askToChange(this.book, "change-game", { body }, /** @type {Studio.Files} */ (proposal?.files));
      if (proposal && revision !== this.book.revision) throw new Error("The book has changed meanwhile. Look at its kinds again.");
      if (!files.size) return;
      this.#focus = body.rule ? "" : body.action === "drop-kind" ? "top"
        : body.action === "drop-field" ? `${value.kind} Add a field` : value.field ? `${value.kind} field ${value.field}` : value.kind;
      const loses = body.action.startsWith("drop") || value.notes.length;
      const undo = this.book.change(files, loses ? "The game, before a change to its kinds" : undefined);
      notify([`${DONE[body.action]}. The book has ${value.counts}`, ...value.notes].join("\n"), { undo });
    }).finally(() => (byId("kinds").ariaBusy = null));
    // A tick that was refused must go back.
    this.#queue = sent.catch(reporting(() => body.rule && this.#redraw()));
    return sent;
  }
}
