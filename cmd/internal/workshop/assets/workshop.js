// Runs the workshop's form: sends the draft to a back end as it changes, shows the verdict, and saves it.
import { menu, showChoices, showDrafts } from "./chooser.js";
import { draftsOf, placeOf } from "./drafts.js";
import { button, byId, make } from "./elements.js";
import { offerKeeping } from "./keeping.js";
import { LAYOUT, sentence, setStatus, tell } from "./layout.js";
import { row } from "./questions.js";
import { showCard, showMessages, unchecked, withoutUnasked } from "./verdict.js";

/** @type {Workshop.Question} */
const NAME = { name: "name", label: "Name", type: "name", options: [] };
/** @type {Workshop.Question} */
const TEXT = { name: "text", label: "Text", type: "prose", options: [], description: "Say what it does. [[Name]] links to another entry." };
const NO_GAME = 'This book has no game, or its game has no kinds of entry. In book.toml, system = "NAME" names a bundled game, '
  + 'as "rulewright books" lists them; or a system.toml describes your own.';
const BROKEN = "The book has errors of its own, so this is checked against its last good build";
/** In milliseconds: how long an old verdict may stand, how long a button waits for a new one, and how soon a lost back end is tried. */
const [GRACE, WAIT, RETRY] = [200, 2000, 1500];

/** @type {Workshop.BackEnd} */
let backEnd;
/** @type {ReturnType<typeof draftsOf>} */
let drafts;
/** @type {Workshop.Offer} */
let offer;
/** @type {Workshop.Form} */
let form;
/** @type {Workshop.Draft} */
let draft;
/** @type {Map<string, Workshop.Row>} */
let rows = new Map();
/** The answers that the form has while it says just what the book does. */
let settled = "";
/** @type {Workshop.Verdict | undefined} The newest verdict, and the request that it answers. */
let verdict;
let judged = "";
let finishing = false;
let writing = false;
/** Ends once the last change to the book has been made or refused, and the form has said so. */
let written = Promise.resolve();
/** @type {Promise<void> | undefined} */
let checking;
let due = false;
let isLost = false;
let retry = 0;

const questions = () => [NAME, ...form.questions, TEXT];
const answers = () => ({ ...draft.answers, ...Object.fromEntries([...rows].map(([name, { answer }]) => [name, answer()])) });
const isSaved = () => Boolean(draft.entry) && JSON.stringify(answers()) === settled;

/** @param {Workshop.Saved} entry */
const answersOf = ({ name, text, values }) => ({ ...values, name, text });

/** @param {Workshop.Saved | undefined} entry */
function request(entry) {
  const { name, text, ...values } = answers();
  const isField = (/** @type {string[]} */ [field]) => rows.has(field) || Object.hasOwn(entry?.values ?? {}, field);
  const fields = Object.fromEntries(Object.entries(values).filter(isField));
  return { id: entry?.id, version: entry?.version, kind: form.kind, name, text, values: fields };
}

const isJudged = () => judged === JSON.stringify(request(draft.entry));

/** @type {Workshop.Remedies} */
const remedies = {
  set(field, answer) {
    lay({ ...draft, answers: { ...answers(), [field]: answer } }, finishing);
    rows.get(field)?.focus();
    changed();
  },
  addLine: (line) => remedies.set("text", `${answers().text}\n\n${line}`.trimStart()),
  open: (entry) => go({ entry }),
};

function show() {
  if (!verdict) return;
  const [tone, text] = showMessages(verdict, questions(), rows, remedies, finishing || Boolean(draft.entry));
  showCard(verdict, backEnd.href);
  if (verdict.stale) showStale();
  else if (verdict.broken && tone !== "error") setStatus("warning", BROKEN);
  else if (isSaved() && tone !== "error") setStatus(tone, tone === "good" ? "Saved" : `Saved, with ${text}`);
  else setStatus(tone, text);
}

function showStale() {
  const { id, name, file } = /** @type {Workshop.Saved} */ (draft.entry);
  if (writing) return;
  if (!offer.entries.some((entry) => entry.id === id)) {
    setStatus("error", `${name} is no longer in the book`);
    tell("warning", "What you have here can be saved as a new entry.");
  } else if (isSaved()) {
    tell("");
    catchUp();
  } else {
    setStatus("error", `${name} has been changed in ${file} meanwhile`);
    const offered = Object.assign(button("Take in that change", catchUp), { id: "catch-up" });
    if (!byId(offered.id)) tell("warning", "Nothing was overwritten. ", offered);
  }
}

/** Opens the entry as it is now, and keeps the answers that the writer changed. */
async function catchUp() {
  const was = /** @type {Workshop.Saved} */ (draft.entry);
  await written; // or a save that is about to be refused would swallow the next one
  /** @type {Workshop.Saved} */
  const entry = await backEnd.ask("open", { id: was.id }).catch((error) => tell("error", sentence(error)));
  if (!entry || draft.entry !== was) return;
  if (entry.version === was.version) return setStatus("", "Waiting for the book to be built again");
  const [before, theirs] = /** @type {Workshop.Answers[]} */ ([JSON.parse(settled), answersOf(entry)]);
  const mine = Object.entries(answers()).filter(([name, answer]) => answer !== before[name]);
  const clashes = questions().filter(({ name }) => mine.some(([own]) => own === name) && (theirs[name] ?? "") !== before[name]);
  lay({ ...draft, entry, answers: { ...theirs, ...Object.fromEntries(mine) } });
  changed();
  if (clashes.length) {
    tell("warning", "Where you both changed it, the form has yours. The book has:",
      ...clashes.map(({ name, label }) => make("span", { className: "theirs" }, `${label}: ${theirs[name] ?? ""}`)));
  }
}

/** Shows the draft as the browser alone can lay it out. */
function showUnchecked() {
  const plain = unchecked(questions(), { ...verdict?.expected, ...Object.fromEntries(Object.entries(answers()).filter(([, a]) => a)) });
  showCard(plain, backEnd.href);
  return plain;
}

/** @param {unknown} error */
function lose(error) {
  const { unreachable } = /** @type {{unreachable?: boolean}} */ (error);
  setStatus("error", unreachable ? `Not checked. ${sentence(error)} Your draft is kept while this page tries again.` : sentence(error));
  if (form && !isJudged()) {
    for (const [name, question] of rows) question.show([], verdict?.expected[name]);
    showUnchecked();
  }
  isLost = true;
  clearTimeout(retry);
  if (unreachable) retry = setTimeout(refresh, RETRY);
}

/** Asks for one verdict at a time, and resolves once the newest draft's is shown. */
function check() {
  due = true;
  setTimeout(() => isJudged() || byId("status").className !== "good" || setStatus("", "Checking…"), GRACE);
  checking ??= (async () => {
    while (due) {
      due = false;
      const [askedOf, asked] = [rows, request(draft.entry)];
      try {
        const answer = await backEnd.ask("draft", asked);
        if (askedOf !== rows || asked.version !== draft.entry?.version) continue;
        [verdict, judged, isLost] = [answer, JSON.stringify(asked), false];
        show();
      } catch (error) {
        lose(error);
      }
    }
    checking = undefined;
  })();
  return checking;
}

function showButtons() {
  const { entry } = draft;
  byId("save").hidden = Boolean(offer.no_saving);
  byId("save").textContent = entry ? "Save the changes" : "Save into the book";
  const isGone = !offer.entries.some(({ id }) => id === entry?.id);
  byId("save-new").hidden = !entry || (answers().name === entry.name && !isGone);
  byId("remove").hidden = !entry || isGone;
  byId("clear").textContent = entry ? "Make a new one" : "Start again";
}

function listDrafts() {
  const fits = (/** @type {Workshop.Draft} */ other) => other.key !== draft.key && offer.forms.some(({ id }) => id === other.form);
  showDrafts(drafts.all().filter(fits), (other) => {
    lay(other);
    changed();
  }, (other) => {
    drafts.discard(other);
    listDrafts();
  });
}

function changed() {
  draft.answers = answers();
  if (isSaved() || !Object.values(draft.answers).some(Boolean)) drafts.forget(draft);
  else drafts.keep(draft);
  tell("");
  showButtons();
  check();
}

/**
 * Puts a draft in the form.
 * @param {Workshop.Draft} next
 */
function lay(next, isFinishing = false) {
  form = offer.forms.find(({ id }) => id === next.form) ?? offer.forms[0];
  draft = { ...next, form: form.id, entry: offer.no_saving ? undefined : next.entry };
  const rowsOf = (/** @type {Workshop.Answers} */ given) =>
    new Map(questions().map((q) => [q.name, row(q, Object.hasOwn(given, q.name) ? given[q.name] : "", changed, remedies)]));
  if (draft.entry) {
    rows = rowsOf((draft.answers = answersOf(draft.entry)));
    settled = JSON.stringify(answers());
  }
  rows = rowsOf((draft.answers = { ...(draft.entry && draft.answers), ...next.answers }));
  byId("questions").replaceChildren(...[...rows.values()].map(({ element }) => element));
  [verdict, judged, finishing] = [undefined, "", isFinishing];
  showChoices(offer, form, draft.entry);
  showButtons();
  listDrafts();
  drafts.visit(placeOf(draft));
  backEnd.moved?.(placeOf(draft));
  check();
}

/** @param {Workshop.Place} place */
async function go({ form: wanted, entry: id }) {
  const blank = { form: (offer.forms.find((f) => f.id === wanted) ?? offer.forms[0]).id, answers: {} };
  const kept = drafts.recall(id ? { entry: id } : { form: blank.form });
  tell("");
  try {
    /** @type {Workshop.Saved | undefined} */
    const entry = id && !kept ? await backEnd.ask("open", { id }) : undefined;
    lay(kept ?? (entry ? { form: `kind/${entry.kind}`, entry, answers: answersOf(entry) } : blank));
    drafts.defend(draft);
  } catch (error) {
    if (draft) showChoices(offer, form, draft.entry);
    else await go({});
    tell("error", sentence(error));
    byId("outcome").scrollIntoView({ block: "nearest" });
  }
}

/** Reads what the book offers now, and lays the form out again only if its questions have changed. */
async function refresh() {
  clearTimeout(retry);
  try {
    offer = await backEnd.ask("forms");
  } catch (error) {
    return lose(error);
  }
  document.body.classList.toggle("formless", !offer.forms.length);
  if (!offer.forms.length) return setStatus("error", NO_GAME);
  for (const id of ["questions", "card", "similar"]) byId(id).lang = offer.language;
  byId("no-saving").textContent = offer.no_saving && sentence(offer.no_saving);
  if (!draft) return go(backEnd.start ?? drafts.lastPlace());
  // The reason for a refusal may have gone.
  if (byId("outcome").className === "error") tell("");
  const now = offer.forms.find(({ id }) => id === form.id);
  const outline = (/** @type {Workshop.Form} */ f) =>
    JSON.stringify(f.questions.map((q) => (q.type === "word" ? q : { ...q, options: [] })));
  if (!now || outline(now) !== outline(form)) return lay({ ...draft, answers: answers() });
  // Only suggestions can differ, and the writer's cursor stays where it is.
  for (const q of now.questions) byId(`options-${q.name}`).replaceChildren(...q.options.map((option) => new Option("", option)));
  showChoices(offer, (form = now), draft.entry);
  showButtons();
  if (!writing) await check();
}

/** Shows everything that is wrong with the newest draft, and returns what there is to keep of it. */
async function finish() {
  finishing = true;
  await Promise.race([checking, new Promise((done) => setTimeout(done, WAIT))]);
  const current = isJudged() ? verdict : undefined;
  if (current && !isLost) show();
  const kept = current ?? showUnchecked();
  // An entry that is being changed has its chapter's file, of which it is only a part.
  const { file } = draft.entry ? unchecked(questions(), answers()) : kept;
  return { verdict: kept, isChecked: Boolean(current), name: file.slice(file.lastIndexOf("/") + 1) };
}

/**
 * Changes the book, one request at a time.
 * @param {string} failure
 * @param {() => Promise<void>} change
 */
function write(failure, change) {
  if (writing) return;
  writing = true;
  written = change().catch((error) => error).then(async (trouble) => {
    writing = false;
    await refresh();
    if (trouble && !verdict?.stale) tell("error", `${failure} ${sentence(trouble)}`);
  });
}

/** @param {Workshop.Saved | undefined} over the entry to change, if any */
const save = (over) => write("Not saved.", async () => {
  const { diagnostics } = (await finish()).verdict;
  const mistake = over === draft.entry && withoutUnasked(diagnostics, form.questions).find((d) => d.severity === "error");
  if (mistake) {
    rows.get(mistake.field ?? "")?.focus();
    throw new Error(mistake.message);
  }
  const [sentFrom, sent] = [rows, answers()];
  /** @type {Workshop.Saved} */
  const entry = await backEnd.ask("save", request(over));
  if (sentFrom !== rows) return;
  // What was typed in the meantime is a change to the saved entry, and is kept.
  const since = Object.entries(answers()).filter(([name, answer]) => answer !== sent[name]);
  drafts.forget(draft);
  lay({ form: form.id, entry, answers: { ...answersOf(entry), ...Object.fromEntries(since) } });
  changed();
  if (since.length) return;
  tell("good", "Saved ", make("a", { href: backEnd.href(entry.url.slice(1)) }, entry.name), ` ${over ? "in" : "as"} ${entry.file}.`);
});

function offerRemoval() {
  const { id, version, name, file } = /** @type {Workshop.Saved} */ (draft.entry);
  const remove = () => write("Not removed.", async () => {
    await backEnd.ask("remove", { id, version });
    drafts.forget(draft);
    lay({ form: form.id, answers: answers() });
    changed();
    tell("good", `Removed ${name} from the book. It stays here as a draft, so you can save it again.`);
  });
  tell("warning", `Remove ${name} from ${file}? `, button("Remove it", remove), " ", button("Keep it", () => tell("")));
  byId("outcome").scrollIntoView({ block: "nearest" });
}

function clear() {
  const was = { ...draft, answers: answers() };
  drafts.forget(draft);
  lay({ form: form.id, answers: {} });
  tell("", "The form is empty again. ", button("Undo", () => {
    lay(was);
    changed();
  }));
}

/**
 * Draws the workshop in an element of a page whose body has the class "workshop". A page can have one.
 * @param {HTMLElement} element
 * @param {Workshop.BackEnd} book
 * @returns {{refresh: () => Promise<void>, go: typeof go}} refresh is to be called whenever the book has been built again
 */
export function mount(element, book) {
  [backEnd, drafts] = [book, draftsOf(book.book)];
  element.innerHTML = LAYOUT;
  menu("form").onchange = () => go({ form: menu("form").value });
  menu("entry").onchange = () => go(menu("entry").value ? { entry: menu("entry").value } : { form: form.id });
  byId("save").onclick = () => save(draft.entry);
  byId("save-new").onclick = () => save(undefined);
  byId("remove").onclick = offerRemoval;
  byId("clear").onclick = clear;
  byId("see-card").onclick = () => byId("preview-card").scrollIntoView();
  offerKeeping(finish);
  element.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("storage", () => {
    if (!draft) return;
    drafts.defend(draft);
    listDrafts();
  });
  refresh();
  return { refresh, go };
}
