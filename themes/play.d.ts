// What a build hands to play.js. The Go package schema describes each part.

type Scalar = number | boolean | string;
type Scalars = Record<string, Scalar | undefined>;

interface RollFaces { from: number; to: number }
interface RollDice {
  count: number; sides: number; times?: number; fate?: boolean;
  keep?: number; drop?: number; lowest?: boolean;
  reroll?: RollFaces; once?: boolean;
  explode?: RollFaces; compound?: boolean;
  success?: RollFaces; failure?: RollFaces;
}
interface PlainRoll { text: string; dice_groups?: RollDice[]; bonus?: number; steps?: string[] }

interface FormInput {
  name: string;
  label: string;
  type: string;
  vocabulary?: string;
  options?: { label: string; value: number }[];
  start?: Scalar;
}
interface FormResult { name: string; label: string; type: string; otherwise?: string; expression: string }
interface FormExample { title?: string; given: Scalars; expect: Scalar; waived?: string }

interface Caveat { when: string; text: string }
interface MarkedDice { name: string; label: string; count: string; face: string }

interface Calculator {
  name: string;
  title: string;
  description?: string;
  inputs?: FormInput[];
  dice?: { name?: string; count: string; sides: string; keep?: string; lowest?: string; marked?: MarkedDice }[];
  bonus?: string;
  refuse?: Caveat[];
  results?: FormResult[];
}

interface Formula {
  name: string;
  title: string;
  description?: string;
  parameters: FormInput[] | null;
  result: string;
  expression: string;
  inferred?: boolean;
  examples?: FormExample[];
}

/** Its formulas call step each time that they start. */
type Game = (step: () => void) => {
  formulas: Formula[];
  rolls: Calculator[];
  calculators: Calculator[];
  words: Record<string, string[]>;
  /** A form's id, one of its expressions as written, and that as a function. */
  code: [string, string, (given: (name: string) => Scalar) => Scalar][];
};

/** A roll, a calculator or a formula, ready to run. */
interface Form extends Calculator {
  inputs: FormInput[];
  results: FormResult[];
  examples: FormExample[];
  inferred?: boolean;
  /** Has the words of each input that picks from a vocabulary. */
  words: Record<string, string[]>;
  /** Works out one of its expressions, or throws a RangeError. */
  run(expression: string, values: Scalars): Scalar;
  /** Hears the total and the results of each roll, once it is logged. */
  onRoll?: (results: Scalars) => void;
}

/** A die that is not kept counts for nothing. Among dice whose successes are counted, it has a worth of 1, 0 or -1. */
interface ThrownDie { face: number; kept: boolean; rerolled?: boolean; exploded?: boolean; worth?: number; mark?: string }
interface Thrown { sides: number; fate?: boolean; times: number; faces: ThrownDie[]; sum: number }
interface Outcome { groups: Thrown[]; bonus: number; steps?: string[]; total: number }

interface RulewrightPage {
  /** Gives the dice a copy of the card or section that a link leads to. */
  loadLinked(link: HTMLAnchorElement): Promise<HTMLElement | null>;
}

type Play = ReturnType<typeof import("./default/script/play/start.js").start>;
