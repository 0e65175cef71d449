// The form for a book's title, credits, cover and type, which are keys of its book.toml.
import { addFiles } from "./adding.js";
import { isChapter, isPicture } from "./book.js";
import { askToChange, compiler } from "./compiler.js";
import { button, make, sentence } from "./elements.js";
import { readAll } from "./folder.js";
import { labelled, showForm } from "./form.js";

/** @typedef {{key: string, element: HTMLElement, read: () => string[]}} Field */

const isFont = (/** @type {string} */ name) => /\.(ttf|otf|woff2?)$/i.test(name);

/** @param {import("./chapters.js").Chapters} chapters */
export async function showDetails(chapters) {
  const { book } = chapters;
  const { value: known } = await compiler.ask("details", {});
  const stated = Object.hasOwn(known, "title");
  known.title ??= [book.listing.title];

  /** @type {(key: string, label: string, hint: string, control: HTMLElement, read: () => string[], more?: Node) => Field} */
  const field = (key, label, hint, control, read, more) =>
    ({ key, read, element: labelled("detail-" + key.replace(".", "-"), label, hint, control, more) });

  /** @type {(key: string, label: string, hint?: string, lines?: number) => Field} */
  const text = (key, label, hint = "", lines = 1) => {
    const value = (known[key] ?? []).join("\n");
    const control = lines > 1 ? make("textarea", { value, rows: lines }) : make("input", { value, required: key === "title" });
    const texts = () => (key === "authors" ? control.value.split("\n") : [control.value]);
    const untouched = control.value;
    return field(key, label, hint, control, () =>
      (control.value === untouched ? known[key] ?? [] : texts().map((line) => line.trim()).filter(Boolean)));
  };

  /**
   * Returns a button that adds files to the book, and tells of their names.
   * @type {(label: string, folder: string, fits: (name: string) => boolean, added: (names: string[]) => void) => Node}
   */
  const adder = (label, folder, fits, added) => {
    const fonts = folder === "fonts/";
    const input = make("input", { type: "file", hidden: true, multiple: fonts, accept: fonts ? ".ttf,.otf,.woff,.woff2" : "image/*" });
    input.onchange = async () => {
      const files = [...input.files ?? []];
      input.value = "";
      try {
        const stranger = files.find((file) => !fits(file.name));
        if (stranger) throw new Error(`${stranger.name} is no ${fonts ? ".ttf, .otf or .woff font" : "picture"}.`);
        added(fonts ? await addFonts(book, files) : await addFiles(book, files));
        failure.textContent = "";
      } catch (error) {
        failure.textContent = sentence(error);
      }
    };
    return make("span", {}, button(label, () => input.click()), input);
  };

  /** @type {(key: string, fits: (name: string) => boolean) => string[]} */
  const candidates = (key, fits) => [...new Set([...known[key] ?? [], ...[...book.files.keys()].filter(fits).sort()])];

  /** @type {(key: string, label: string, hint: string) => Field} */
  const picture = (key, label, hint) => {
    const menu = make("select", {}, new Option("None", ""), ...candidates(key, isPicture).map((name) => new Option(name)));
    menu.value = known[key]?.[0] ?? "";
    const choose = adder("Add a picture", "images/", isPicture, ([name]) => name && menu.add(new Option(name, name, true, true)));
    return field(key, label, hint, menu, () => [menu.value].filter(Boolean), choose);
  };

  /** @type {(key: string, label: string, hint: string, fits: (name: string) => boolean) => Field} */
  const several = (key, label, hint, fits) => {
    const group = make("div", { className: "ticks", role: "group" });
    /** @type {(name: string, checked: boolean) => void} */
    const offer = (name, checked) => {
      const old = [...group.querySelectorAll("input")].find((box) => box.value === name);
      if (old) old.checked = checked;
      else group.append(make("label", {}, make("input", { type: "checkbox", value: name, checked }), chapters.titleOf(name)));
    };
    const names = fits === isChapter ? [...known[key] ?? [], ...chapters.known.map(({ file }) => file)] : candidates(key, fits);
    for (const name of names) offer(name, known[key]?.includes(name) ?? false);
    const read = () => [...group.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    const choose = () => adder("Add font files", "fonts/", isFont, (added) => added.forEach((name) => offer(name, true)));
    return field(key, label, hint, group, read, fits === isFont ? choose() : undefined);
  };

  const fields = [
    text("title", "Title"), text("description", "Description", "a sentence for the first page", 2),
    text("authors", "Authors", "one to a line", 2), text("version", "Version", "such as 1.2"),
    text("rights", "Copyright and licence", "for the foot of every page", 3),
    text("url", "Web address", "where the site is published, for links in chats"),
    picture("cover", "Cover", ""), picture("icon", "Icon", "square, for a phone's home screen"),
    several("fonts.text", "Font of the text", "its regular, italic and bold files", isFont),
    several("fonts.headings", "Font of the headings", "", isFont),
    several("opening", "Opening pages", "before Chapter 1", isChapter),
    several("appendices", "Appendices", "last, and lettered", isChapter),
  ];
  const save = async () => {
    // Only what was changed here is sent, since another tab may have changed the rest.
    const changed = fields.filter(({ key, read }) => String(read()) !== String(known[key] ?? []) || (key === "title" && !stated));
    const body = Object.fromEntries(changed.map(({ key, read }) => [key, read()]));
    if (changed.length) book.change((await askToChange(book, "set-details", { body })).files);
  };
  const failure = showForm("details", "Title, cover and credits", fields.map(({ element }) => element), { Save: save });
}

/**
 * A font replaces one of its name, which can be brought back.
 * @param {import("./book.js").Book} book
 * @param {File[]} files
 */
async function addFonts(book, files) {
  const added = await readAll(files.map((file) => ["fonts/" + file.name.replace(/^\./, ""), file]));
  book.change(added, [...added.keys()].some((name) => book.files.has(name)) ? "Fonts that were replaced" : undefined);
  return [...added.keys()];
}
