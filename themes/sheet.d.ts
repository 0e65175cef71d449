// The data of a view's page. The Go packages schema and sheetdata describe each part.

type Expressions = Record<string, string>;

/** What the code of an expression reads and compares its values with. */
type Operator = (a: unknown, b: unknown) => unknown;
interface Scope extends Record<"==" | "!=" | "??" | "<" | "<=" | ">" | ">=" | "in" | "contains", Operator> {
  variables: Record<string, unknown>;
  tables: SheetView["tables"];
  at(start: unknown, ...keys: unknown[]): unknown;
  call(formula: string, values: unknown[]): unknown;
}

interface ViewNumber {
  name: string; label: string; description?: string; value?: string; fixed?: boolean; min?: string; max?: string;
  signed?: boolean; in_play?: boolean; roll?: string; given?: Expressions;
}
interface ViewTracker {
  name: string; label: string; max?: string; pool?: boolean; down?: string; up?: string; overflow?: string;
  paid?: boolean; when?: string; on_loss?: Expressions;
}
interface ViewCount { name: string; label: string; kinds: string[]; where?: string; allowed?: string; text?: string }
interface ViewNotice { label: string; when: string; kinds?: string[]; text?: string; see?: string }
interface ViewAction {
  label: string; description?: string; kinds?: string[]; when?: string; change?: Expressions; limit?: string; stays?: string;
  upkeep?: Expressions; ends?: boolean; renews?: string[]; roll?: string; given?: Expressions;
  refuse?: Caveat[]; ends_when?: string; roll_when?: string; at_once?: boolean; after?: ViewOutcome;
}
interface ViewOutcome { change?: Expressions; stays?: string; ends_when?: string; throws?: Expressions; remind?: Caveat[] }
interface UseLimit { text: string; count?: number; count_term?: string; per?: string; each?: string }

interface SheetView extends View {
  numbers?: ViewNumber[];
  trackers?: ViewTracker[];
  counts?: ViewCount[];
  states?: ViewNotice[];
  warnings?: ViewNotice[];
  actions?: ViewAction[];
  roster?: string[];
  ongoing_label?: string;
  /** Each expression as it is written, and that as a function. */
  code: Map<string, (scope: Scope) => unknown>;
  facts: Record<string, Record<string, unknown>>;
  tables: Record<string, Record<string, unknown>>;
  ladders: string[][];
  rules: Record<string, string>;
  entry?: { name: string; title: string; plural: string; fields: { name: string; label: string; kind?: string; list?: boolean }[] };
}

/** An entry that a sheet can hold. */
interface SheetEntry { stem: string; name: string; kind: string; table: KindTable; row: number; facts: Record<string, unknown> }
