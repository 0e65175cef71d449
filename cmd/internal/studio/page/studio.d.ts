// What the compiler answers. cmd/internal/studio and compiler/editor say what each part means.
declare namespace Studio {
  type Bytes = Uint8Array<ArrayBuffer>;
  type Files = Map<string, Bytes>;
  /** A null removes its file. */
  type Changes = Map<string, Bytes | null>;

  interface Position { line: number; column: number }
  interface Range { start: Position; end: Position }
  interface Place { base?: string; file: string; range: Range }
  interface Edit extends Place { text: string }
  interface Fix { title: string; edits: Edit[] }
  interface Problem extends Place {
    diagnostic: { severity: "error" | "warning"; code: string; message: string; hint: string; entry?: string };
    fixes: Fix[];
  }
  interface Completion { label: string; detail?: string; range: Range; text: string; snippet?: string }
  interface Chapter { file: string; title: string }
  interface State {
    title: string; hasKinds: boolean; failed: boolean; tally: string; chapters: Chapter[]; problems: Problem[]; more: number;
    leftOut: string; game: string;
  }
  interface Arrival { folder: string; title: string; file: string; contents: string; notes: string[]; changes: string; learnable: boolean }
  interface Conflict { file: string; line: number; heading: string; book: string; draft: string }
  interface DraftArrival extends Arrival { unrelated: boolean; conflicts: Conflict[] | null; moved: Record<string, string> | null }
  /** A file to import, and by name that file and the pictures that came with it. */
  interface Manuscript { file: string; given: Files }

  interface Holding { type: string; list: boolean; words: string[] | null; kind: string; unit: string; required: boolean }
  interface Field {
    name: string; label: string; own: boolean; holds: Holding; guessed: boolean; sharedWith: string[];
    count: number; unread: number; firstUnread: Place | null; sample: string; printed: string[];
  }
  interface Rule { name: string; description: string; own: boolean; on: boolean; count: number; slips: Problem[] }
  interface Kind {
    name: string; title: string; plural: string; own: boolean; headings: string[]; count: number;
    sample: (Place & { name: string; text: string }) | null; fields: Field[]; rules: Rule[];
  }
  interface Kinds { kinds: Kind[]; tableRules: Rule[]; counts: string }
  interface Proposal { game: Kinds; found: Record<string, string>; fits: string[]; doubts: string[] }
  interface GameChange {
    action: string; kind?: string; field?: string; rule?: string; title?: string; plural?: string; heading?: string; holds?: Holding;
  }

  interface Request { file?: string; at?: Position; game?: string; text?: string; paths?: string[]; secrets?: boolean; body?: unknown }
  interface Reply<Value> { value: Value; files: Changes }
  interface Answers {
    start: Arrival; open: Arrival; adopt: Arrival; update: DraftArrival;
    add: string; retitle: string; move: string; unlist: null; paragraph: Position;
    receive: { replaces: string; file: string; secret: boolean } | null; game: Arrival & { imported: boolean };
    check: State; complete: Completion[]; hover: { range: Range; html: string } | null;
    details: Record<string, string[]>; "set-details": null;
    kinds: Kinds; learn: Proposal; "change-game": { kind: string; field: string; counts: string; notes: string[] };
    locate: string; site: null; download: null; workshop: unknown;
  }

  /** A book as IndexedDB lists it. Times are in milliseconds since 1970. */
  interface Listing {
    id: string;
    /** The name of its folder. */
    folder: string;
    title: string;
    /** The file that was open last. */
    file?: string;
    changed: number;
    /** When the sources were last downloaded, when the writer last put that off, and when the book was deleted. */
    downloaded?: number;
    putOff?: number;
    deleted?: number;
    /** For each file, a mark that differs after each change. */
    versions: Map<string, string>;
    /** The real folder, and how each file stood there and here when the two last agreed. */
    handle?: FileSystemDirectoryHandle;
    agreed?: Map<string, { stamp: string; version?: string }>;
  }
  /** Files as they were before they were deleted or replaced. */
  interface Kept { id: string; book: string; when: number; what: string; files: Changes }
}

// The File System Access API, which only some browsers have.
interface Window { showDirectoryPicker?(options: { mode: "readwrite" }): Promise<FileSystemDirectoryHandle> }
interface DataTransferItem { getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle | null> }
interface FileSystemDirectoryHandle {
  values(): AsyncIterable<FileSystemDirectoryHandle | FileSystemFileHandle>;
  queryPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
  requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
}
