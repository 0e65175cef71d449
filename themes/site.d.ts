// The data that a build hands to the theme's scripts. The build joins the files
// of script/ and start.js inside one function, so they share their top-level names.

interface ViewCondition { field?: string; choice?: string; value?: string; at_most?: boolean }
interface ViewChoice { name: string; label: string; vocabulary: string; none?: string }
interface ViewList { title: string; kind: string; any_of?: ViewCondition[][]; ready?: ViewCondition[]; granted?: boolean }
interface View { name: string; title: string; choices: ViewChoice[] | null; lists: ViewList[] | null; group_by?: string }

declare const BOOK: {
  title: string;
  shards: number;
  views: View[];
  kinds: string[];
  words: Record<string, string[]>;
};

/** One field of every entry of a kind. The Go package listing describes each part. */
interface ListColumn {
  name: string;
  label: string;
  shown: boolean;
  filter: boolean;
  numeric: boolean;
  words: string[];
  keys: string[];
  values: { text: string; keys: number[] }[];
  rows: number[];
  derived: number[];
}

interface KindTable { plural: string; names: string[]; stems: string[]; fields: ListColumn[] }

interface RulewrightPage {
  /** Turns a url relative to the site's root into a link that works on this page. */
  href(url: string): string;
  /** Takes the data of a script under assets/. */
  define(name: string, data: unknown): void;
}

interface Window { Rulewright: RulewrightPage }
