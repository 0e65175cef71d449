// The data that a build hands to the theme's scripts.

interface ViewCondition { field?: string; choice?: string; value?: string; at_most?: boolean }
interface ViewChoice { name: string; label: string; vocabulary: string; none?: string; in_play?: boolean; follows?: string }
interface ViewList { title: string; kind: string; any_of?: ViewCondition[][]; ready?: ViewCondition[]; granted?: boolean }
interface View { name: string; title: string; choices: ViewChoice[] | null; lists: ViewList[] | null; group_by?: string }

/** The Go type settings describes each part. */
interface BookSettings {
  title: string;
  lineage: string;
  renamed: Record<string, string>;
  shards: number;
  views: View[];
  kinds: Record<string, string>;
  words: Record<string, string[]>;
  texts: Record<string, string[] | undefined>;
}

/** One field of every entry of a kind. The Go package listing describes each part. */
interface ListColumn {
  name: string;
  label: string;
  shown: boolean;
  numeric: boolean;
  words: string[];
  keys: string[];
  options: number[];
  values: { text: string; keys: number[] }[];
  rows: number[];
  derived: number[];
}

interface KindTable { plural: string; names: string[]; stems: string[]; fields: ListColumn[]; filters: string[] }

interface RulewrightPage {
  book: BookSettings;
  /** Takes the data of a script under assets/. */
  define(name: string, data: unknown): void;
  /** What the sheet's script borrows from the page's. */
  shared: typeof import("./default/script/view.js").SHARED;
  /** What the search's script borrows. A browser that is too old for the page's script has none. */
  overlays?: typeof import("./default/script/overlay.js").OVERLAYS;
}

interface Window { Rulewright: RulewrightPage }
