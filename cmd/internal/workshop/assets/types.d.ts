// What the workshop's form and its back ends tell each other.
declare namespace Workshop {
  /** How the form reaches a book. */
  interface BackEnd {
    /** Stands for the book among the browser's drafts, and stays when its title changes. */
    book: string;
    /** Resolves with the answer of Workshop.Answer. An error that is `unreachable` makes the form try again. */
    ask(route: string, body?: object): Promise<any>;
    /** Makes a link's address of a url from the site's root. */
    href(url: string): string;
    /** Where the form opens. With none, it opens where it was left. */
    start?: Place;
    moved?(place: Place): void;
  }
  /** A form for a new entry, or an entry to change. */
  type Place = { form?: string; entry?: string };

  interface Offer { forms: Form[]; no_saving: string; language: string; entries: { id: string; name: string }[] }
  interface Form { id: string; title: string; description: string; kind: string; preset: boolean; questions: Question[] }
  interface Question {
    name: string; label: string; type: string; options: string[]; from?: string[];
    description?: string; list?: boolean; required?: boolean; derivable?: boolean; prefix?: string; unit?: string; extra?: boolean;
  }
  interface Diagnostic {
    severity: string; code: string; message: string; hint: string; field?: string; replacement?: string;
    add?: string; open?: string; items?: string[];
  }
  interface Hit { name: string; url: string; stat_line?: string; snippet?: string }
  interface Rung { name: string; url: string; text: string; size: number; has_dice: boolean }
  interface Ranking { label: string; among: string[]; own: Rung; peers: Rung[] }
  interface Verdict {
    file: string; markdown: string; card: string; expected: Record<string, string>; diagnostics: Diagnostic[]; similar: Hit[];
    rankings: Ranking[]; broken: boolean; stale: boolean;
  }
  /** An entry as the book has it. */
  interface Saved {
    id: string; version: string; kind: string; name: string; text: string; values: Record<string, string>; file: string; url: string;
  }

  type Answers = Record<string, string>;
  /** What is in the form. Key and time say where and when the browser last kept it. */
  interface Draft { form: string; answers: Answers; entry?: Saved; key?: string; time?: number }

  /** One question on the page. */
  interface Row {
    element: HTMLElement;
    /** What the writer gave, as a chapter would have it. Empty leaves it to the rules. */
    answer(): string;
    show(diagnostics: Diagnostic[], expected: string | undefined): void;
    focus(): void;
  }
  /** What the buttons under a message can do to the whole form. */
  interface Remedies {
    set(field: string, answer: string): void;
    addLine(line: string): void;
    open(id: string): void;
  }
}
